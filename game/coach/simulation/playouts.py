"""Finish a deal with four `steady` players, each seeing only what its seat could."""

from typing import NamedTuple

import numpy as np
from numba import int64

from game.rules import LAST_TRICK, Rules, Suit, counter_values

from ..bitview import king_as_ten, must_beat
from ..compiling import Ints, compiled, fingerprint, share, types
from ..encoding import NO_CARD, SUIT_CARDS
from ..masks import legal_cards, lowest, minus, plus, topping
from ..tactics import calling, exchanging, following, leading, spot, strength
from ..tactics.following import choose_reply
from ..tactics.leading import choose_lead
from ..tactics.spot import Spot, locate, ruled_out

SOURCES = fingerprint(
    "principles.py",
    "tactics/*.py",
    "simulation/contracts.py",
    "simulation/dealing.py",
    "simulation/playouts.py",
)
share(spot, leading, following, strength, exchanging, calling)

HANDS, SHOWN, BARRED = range(3)  # the rows of a play-out's state, each by seat
LED, WINNER, LOG_WIDTH = 4, 5, 6


class Terms(NamedTuple):
    """What stays the same all through the play."""

    bidder: int
    trumps: int
    must_beat: int
    king_as_ten: int
    values: int  # a byte for each rank


class Pile(NamedTuple):
    """The trick under way, with the seat to play."""

    seat: int
    place: int
    led: int
    best: int
    winner: int
    points: int


TERMS = types.NamedUniTuple(int64, len(Terms._fields), Terms)
PILE = types.NamedUniTuple(int64, len(Pile._fields), Pile)


def terms_of(bidder: int, trump: Suit, rules: Rules) -> Terms:
    values = sum(value << 8 * rank for rank, value in counter_values(rules).items())
    return Terms(
        bidder, SUIT_CARDS[trump], must_beat(trump, rules), int(king_as_ten(rules)), values
    )


@compiled(
    types.UniTuple(int64, 2)(int64[:, ::1], TERMS, PILE, int64, int64[:, ::1]), SOURCES, _nrt=False
)
def play_out(state: Ints, terms: Terms, pile: Pile, card: int, log: Ints) -> tuple[int, int]:
    """The points and tricks that the bidders still take, starting with `card` unless NO_CARD.

    `log` gets a row for each trick: the four seats' cards, then LED and WINNER.
    """
    hands, shown, barred = state[HANDS], state[SHOWN], state[BARRED]
    seat, place, led, best, winner, pot = pile
    unplayed = plus(plus(hands[0], hands[1]), plus(hands[2], hands[3]))
    points = tricks = row = 0
    while unplayed:
        hand = hands[seat]
        if card == NO_CARD:
            legal = legal_cards(hand, led, best, terms.trumps, terms.must_beat)
            card = lowest(legal)
            if legal & legal - 1:
                left, partner, right = seat + 1 & 3, seat + 2 & 3, seat + 3 & 3
                out = minus(unplayed, hand)
                has, may = locate(
                    out,
                    (shown[left], shown[partner], shown[right]),
                    (barred[left], barred[partner], barred[right]),
                )
                seen = Spot(
                    hand,
                    legal,
                    terms.trumps,
                    seat - terms.bidder & 3,
                    place,
                    led,
                    best,
                    place > 0 and winner == partner,
                    out,
                    has,
                    may,
                    terms.must_beat,
                    terms.king_as_ten != 0,
                )
                card = (choose_reply(seen, legal) if place else choose_lead(seen, legal))[0]
        bit, log[row, seat] = 1 << card, card
        hands[seat], shown[seat] = minus(hand, bit), minus(shown[seat], bit)
        unplayed = minus(unplayed, bit)
        pot += terms.values >> 8 * (card & 7) & 255
        if place == 0:
            led, best, winner = card, card, seat
        else:
            barred[seat] |= ruled_out(card, led, best, terms.trumps, terms.must_beat)
            if topping(best, terms.trumps) & bit:
                best, winner = card, seat
        seat, place, card = seat + 1 & 3, place + 1, NO_CARD
        if place == 4:
            if not (winner ^ terms.bidder) & 1:
                points += pot if unplayed else pot + LAST_TRICK
                tricks += 1
            log[row, LED], log[row, WINNER] = led, winner
            seat, place, led, pot, row = winner, 0, NO_CARD, 0, row + 1
    return points, tricks


@compiled(
    int64[:, ::1](int64[:, ::1], int64[:, ::1], TERMS, PILE, int64, int64[:, :, ::1]), SOURCES
)
def try_card(deals: Ints, public: Ints, terms: Terms, pile: Pile, card: int, logs: Ints) -> Ints:
    """`play_out` for each deal. `public` is a state whose row of hands is not read.

    `logs` has room for each deal, or for just one if they are not wanted.
    """
    taken = np.empty((2, len(deals)), np.int64)
    state = np.empty((3, 4), np.int64)
    for row in range(len(deals)):
        for seat in range(4):
            state[HANDS, seat] = deals[row, seat]
            state[SHOWN, seat], state[BARRED, seat] = public[SHOWN, seat], public[BARRED, seat]
        taken[0, row], taken[1, row] = play_out(state, terms, pile, card, logs[row % len(logs)])
    return taken
