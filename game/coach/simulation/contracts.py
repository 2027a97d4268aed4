"""Finish an auction and play its contract, in compiled code."""

import numpy as np
from numba import int64

from game.rules import BID_STEP, HAND_SIZE

from ..compiling import Ints, compiled
from ..encoding import ALL_CARDS, NO_CARD, ONE_SUIT
from ..masks import minus, plus
from ..tactics.calling import bid_with, worth_needed
from ..tactics.exchanging import choose_pass
from ..tactics.strength import meld_points
from .playouts import BARRED, HANDS, LOG_WIDTH, SHOWN, SOURCES, TERMS, Pile, Terms, play_out

OWN_MELD, TEAM_MELD, THEIR_MELD, POINTS, TRICKS = range(5)  # the rows of `play_contracts`
_HANDS, _ROW = int64[:, ::1], int64[::1]


@compiled(_HANDS(_HANDS, _ROW, _ROW, TERMS, _HANDS, int64, int64), SOURCES)
def play_contracts(
    deals: Ints, bidders: Ints, suits: Ints, rules: Terms, melds: Ints, passing: int, passes: int
) -> Ints:
    """Pass, meld and play each deal with its own bidder and trump; figures are the bidders'.

    `passes` is how many of the two passes have been made already.
    """
    results = np.zeros((5, len(deals)), np.int64)
    state, log = np.empty((3, 4), np.int64), np.empty((HAND_SIZE, LOG_WIDTH), np.int64)
    hands = state[HANDS]
    for row in range(len(deals)):
        bidder, table, trumps = bidders[row], melds[suits[row]], ONE_SUIT << 8 * suits[row]
        for seat in range(4):
            hands[seat] = deals[row, seat]
        results[OWN_MELD, row] = meld_points(hands[bidder], table)
        for number in range(passes, 2):
            giver = bidder if number else bidder ^ 2
            passed = choose_pass(hands[giver], trumps, passing, table, giver == bidder, 0)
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
        pile = Pile(bidder, 0, NO_CARD, NO_CARD, 0, 0)
        results[POINTS, row], results[TRICKS, row] = play_out(state, terms, pile, NO_CARD, log)
    return results


@compiled(_HANDS(_HANDS, _ROW, _ROW, int64, int64, int64, int64, int64), SOURCES)
def finish_auctions(
    worths: Ints,
    calls: Ints,
    pushes: Ints,
    me: int,
    call: int,
    limit: int,
    least: int,
    passing: int,
) -> Ints:
    """Each deal's bidder and contract, after `me` has made this `call`.

    `calls` has each seat's last, as `worth_needed` takes them, and `least` is the minimum bid.
    From then on, `me` outbids the opponents up to `limit`.
    """
    results = np.empty((2, len(worths)), np.int64)
    last = np.empty(4, np.int64)
    for row in range(len(worths)):
        top, left = 0, 0
        for seat in range(4):
            last[seat] = call if seat == me else calls[seat]
            top, left = max(top, last[seat]), left + (last[seat] >= 0)
        seat = me
        while True:
            seat = seat + 1 & 3
            if last[seat] < 0:
                continue
            if left == 1:
                break
            lowest, partners = top + BID_STEP if top else least, last[seat ^ 2]
            rivals = max(last[seat ^ 1], last[seat ^ 3]) >= 0
            needed = worth_needed(lowest, last[seat], partners, rivals, passing) - pushes[seat]
            if (limit if seat == me else worths[row, seat]) < needed:
                last[seat], left = -1, left - 1
            else:
                top = lowest if seat == me else bid_with(worths[row, seat], lowest, rivals)
                last[seat] = top
        results[0, row], results[1, row] = seat, max(top, least)
    return results
