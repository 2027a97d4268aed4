"""A view as bit masks: what has gone, what was shown, what play has ruled out, and meld."""

from functools import lru_cache
from typing import NamedTuple

from game.rules import (
    Card,
    Cards,
    Meld,
    MeldKind,
    Rank,
    Rules,
    Suit,
    View,
    counter_values,
    find_meld,
    meld_patterns,
)

from .encoding import ALL_CARDS, CARD_CODES, CODES, NO_CARD, SUIT_CARDS, encode_hand
from .masks import WHOLE_DECK, minus, topping
from .tactics.spot import Others, Spot, locate, ruled_out
from .tactics.strength import meld_points


class Clue(NamedTuple):
    """A card whose play ruled others out."""

    seat: int
    trick: int
    card: int
    led: int
    best: int
    barred: int


class Reading(NamedTuple):
    trump: Suit
    hand: int
    out: int
    played: list[int]  # by seat, as are the next three
    melded: list[int]  # shown to all, and not played since
    shown: list[int]  # with the passed cards that this seat knows of
    barred: list[int]
    clues: list[Clue]
    best: int  # in the trick under way
    winner: int


def others(by_seat: list[int], seat: int) -> Others:
    return by_seat[(seat + 1) % 4], by_seat[(seat + 2) % 4], by_seat[(seat + 3) % 4]


def must_beat(trump: Suit, rules: Rules) -> int:
    return ALL_CARDS if rules.must_beat == "always" else SUIT_CARDS[trump]


def king_as_ten(rules: Rules) -> bool:
    values = counter_values(rules)
    return values[Rank.KING] == values[Rank.TEN]


@lru_cache(maxsize=1024)
def laid_down(meld: Meld) -> int:
    return encode_hand(meld.cards)


def passed_to_partner(view: View) -> int:
    """The cards that this seat gave and did not get back."""
    given = 0
    for giver, cards in view.passes:
        given = encode_hand(cards) if giver == view.seat else minus(given, encode_hand(cards))
    return given


def read(view: View) -> Reading:
    if view.trump is None:
        raise ValueError("there is no play to read before trump is named")
    trumps, duty = SUIT_CARDS[view.trump], must_beat(view.trump, view.rules)
    played, barred = [0, 0, 0, 0], [0, 0, 0, 0]
    clues = []
    best = winner = NO_CARD
    tricks: list[tuple[int, tuple[Card, ...]]] = [trick[:2] for trick in view.tricks]
    for number, (seat, cards) in enumerate([*tricks, (view.leader, view.trick)], 1):
        led = best = NO_CARD
        over = 0
        for face in cards:
            card = CARD_CODES[face]
            bit = 1 << card
            played[seat] |= bit << CODES if played[seat] & bit else bit
            if led == NO_CARD:
                led = card
            elif new := ruled_out(card, led, best, trumps, duty) & ~barred[seat]:
                barred[seat] |= new
                clues.append(Clue(seat, number, card, led, best, new))
            if best == NO_CARD or over & bit:
                best, winner, over = card, seat, topping(card, trumps)
            seat = (seat + 1) % 4
    hand = encode_hand(view.hand)
    out = minus(minus(WHOLE_DECK, hand), encode_hand(view.gone))
    for own in played:
        out = minus(out, own)
    melded = [0, 0, 0, 0]
    for seat, meld in enumerate(view.melds):
        melded[seat] = minus(laid_down(meld), played[seat])
    shown = melded.copy()
    partner = (view.seat + 2) % 4
    shown[partner] |= minus(passed_to_partner(view), played[partner])
    return Reading(view.trump, hand, out, played, melded, shown, barred, clues, best, winner)


def spot_of(view: View, reading: Reading, legal: Cards) -> Spot:
    seat = view.seat
    has, may = locate(reading.out, others(reading.shown, seat), others(reading.barred, seat))
    return Spot(
        hand=reading.hand,
        legal=encode_hand(legal) & ALL_CARDS,
        trumps=SUIT_CARDS[reading.trump],
        role=(seat - view.bidder) % 4,
        place=len(view.trick),
        led=CARD_CODES[view.trick[0]] if view.trick else NO_CARD,
        best=reading.best,
        partner_winning=bool(view.trick) and reading.winner == (seat + 2) % 4,
        out=reading.out,
        has=has,
        may=may,
        must_beat=must_beat(reading.trump, view.rules),
        king_as_ten=king_as_ten(view.rules),
    )


@lru_cache(maxsize=256)
def meld_table(trump: Suit, rules: Rules) -> tuple[int, ...]:
    """Each pattern adds what the engine pays for it beyond the smaller patterns inside it."""
    singles = {pattern.kind: pattern.cards for pattern in meld_patterns(trump)}
    run, (king, queen) = singles[MeldKind.RUN], singles[MeldKind.ROYAL_MARRIAGE]
    patterns = [pattern.cards * copies for pattern in meld_patterns(trump) for copies in (1, 2)]
    patterns += [(*run, king), (*run, queen), (*run, king, queen)]
    table: list[int] = []
    for cards in sorted(patterns, key=len):
        hand = encode_hand(cards)
        table += hand, find_meld(cards, trump, rules).total - meld_points(hand, table)
    return tuple(table)
