"""Finish an auction and play its contract, in compiled code."""

import numpy as np
from numba import int64

from game.rules import BID_STEP

from ..compiling import Ints, compiled
from ..encoding import ALL_CARDS, NO_CARD, ONE_SUIT
from ..masks import count, minus, plus
from ..tactics.exchanging import choose_pass
from ..tactics.strength import meld_points, will_bid
from .playouts import BARRED, HANDS, SHOWN, SOURCES, TERMS, Pile, Terms, play_out

NOBODY = -1
OWN_MELD, TEAM_MELD, THEIR_MELD, POINTS, TRICKS = range(5)  # the rows of `play_contracts`
_HANDS, _ROW = int64[:, ::1], int64[::1]


@compiled(_HANDS(_HANDS, _ROW, _ROW, TERMS, _HANDS, int64), SOURCES)
def play_contracts(
    deals: Ints, bidders: Ints, suits: Ints, rules: Terms, melds: Ints, passing: int
) -> Ints:
    """Pass, meld and play each deal with its own bidder and trump; figures are the bidders'."""
    results = np.zeros((5, len(deals)), np.int64)
    state = np.empty((3, 4), np.int64)
    hands = state[HANDS]
    for row in range(len(deals)):
        bidder, table, trumps = bidders[row], melds[suits[row]], ONE_SUIT << 8 * suits[row]
        for seat in range(4):
            hands[seat] = deals[row, seat]
        results[OWN_MELD, row] = meld_points(hands[bidder], table)
        for giver in (bidder ^ 2, bidder):
            passed = choose_pass(hands[giver], trumps, passing, table, giver == bidder)
            hands[giver], hands[giver ^ 2] = (
                minus(hands[giver], passed),
                plus(hands[giver ^ 2], passed),
            )
        for seat in range(4):
            side = THEIR_MELD if (seat ^ bidder) & 1 else TEAM_MELD
            results[side, row] += meld_points(hands[seat], table)
            state[SHOWN, seat] = state[BARRED, seat] = 0
            for index in range(0, len(table), 2):
                if table[index + 1] and hands[seat] & table[index] == table[index]:
                    state[SHOWN, seat] |= table[index]
        duty = ALL_CARDS if rules.must_beat == ALL_CARDS else trumps
        terms = Terms(bidder, trumps, duty, rules.king_as_ten, rules.values)
        points, tricks = play_out(state, terms, Pile(bidder, 0, NO_CARD, NO_CARD, 0, 0), NO_CARD)
        results[POINTS, row], results[TRICKS, row] = points, tricks
    return results


@compiled(_HANDS(_HANDS, int64, int64, int64, int64, int64), SOURCES)
def finish_auctions(
    worths: Ints, me: int, limit: int, passed: int, leader: int, lowest_bid: int
) -> Ints:
    """Each deal's bidder and contract, when `me` speaks now and bids up to `limit`.

    `passed` has a bit for each seat that is out; `leader` has the highest bid, or is NOBODY.
    """
    results = np.empty((2, len(worths)), np.int64)
    for row in range(len(worths)):
        seat, out, high, bid = me, passed, leader, lowest_bid
        while count(out) < 3:
            rivals = not out >> (seat ^ 1) & out >> (seat ^ 3) & 1
            wants = will_bid(worths[row, seat], bid, high == seat ^ 2, rivals)
            if bid <= limit if seat == me else wants:
                high, bid = seat, bid + BID_STEP
            else:
                out |= 1 << seat
            seat = seat + 1 & 3
            while out >> seat & 1:
                seat = seat + 1 & 3
        results[0, row], results[1, row] = seat, bid if high == NOBODY else bid - BID_STEP
    return results
