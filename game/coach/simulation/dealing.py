"""Deal the hidden cards at random, in compiled code."""

import numpy as np
from numba import float64, int64

from ..compiling import Floats, Ints, compiled, types
from ..encoding import ONE_SUIT
from ..masks import plus
from ..tactics.calling import has_footing
from ..tactics.strength import MeldTable, meld_points, worth
from .playouts import SOURCES

ANY_MELD = -1
_HANDS, _ROW = int64[:, ::1], int64[::1]


@compiled(float64[:, :, ::1](float64[:, ::1], _ROW), SOURCES)
def _ways(odds: Floats, room: Ints) -> Floats:
    """[i, a, b]: the weight of all ways to deal cards i and later, a and b to the first seats."""
    size = len(odds)
    ways = np.zeros((size + 1, room[0] + 1, room[1] + 1))
    ways[size, 0, 0] = 1
    for card in range(size - 1, -1, -1):
        for a in range(room[0] + 1):
            for b in range(room[1] + 1):
                weight = odds[card, 2] * ways[card + 1, a, b]
                weight += odds[card, 0] * ways[card + 1, a - 1, b] if a else 0
                weight += odds[card, 1] * ways[card + 1, a, b - 1] if b else 0
                ways[card, a, b] = weight
    return ways


@compiled(
    _HANDS(
        types.NumPyRandomGeneratorType("NumPyRandomGeneratorType"),
        _ROW,
        float64[:, ::1],
        _HANDS,
        _ROW,
        int64,
        int64,
    ),
    SOURCES,
)
def deal_hidden(
    random: np.random.Generator,
    cards: Ints,
    odds: Floats,
    seats: Ints,
    melds: MeldTable,
    wanted: int,
    tries: int,
) -> Ints:
    """Up to `wanted` rows of three hands, each card going to a seat in proportion to its `odds`.

    `seats` has four rows, each with a column for each seat: how many cards it lacks, the cards
    that it is known to hold, those that it has played, and its meld total or ANY_MELD.
    Counting the ways first means that no deal is thrown away for a void or a ceiling.
    """
    room, known, played, totals = seats[0], seats[1], seats[2], seats[3]
    ways = _ways(odds, room)
    deals = np.empty((wanted, 3), np.int64)
    found = 0
    while found < wanted and tries:
        tries -= 1
        a, b = room[0], room[1]
        first, second, third = known[0], known[1], known[2]
        for index in range(len(cards)):
            draw = random.random() * ways[index, a, b]
            to_first = odds[index, 0] * ways[index + 1, a - 1, b] if a else 0
            to_second = odds[index, 1] * ways[index + 1, a, b - 1] if b else 0
            bit = 1 << cards[index]
            if draw < to_first:
                first, a = plus(first, bit), a - 1
            elif draw < to_first + to_second:
                second, b = plus(second, bit), b - 1
            else:
                third = plus(third, bit)
        deals[found, 0], deals[found, 1], deals[found, 2] = first, second, third
        for seat in range(3):
            whole = plus(deals[found, seat], played[seat])
            if totals[seat] != ANY_MELD and meld_points(whole, melds) != totals[seat]:
                break
        else:
            found += 1
    return deals[:found].copy()


@compiled(int64[:, :, ::1](_HANDS, _ROW, _HANDS, int64), SOURCES)
def rate_hands(deals: Ints, played: Ints, melds: Ints, passing: int) -> Ints:
    """[deal, seat, suit]: the rule-of-thumb worth of each hand as it was before play.

    A hand that nobody would bid with is given the opposite of its worth.
    """
    worths = np.empty((len(deals), 4, 4), np.int64)
    for row in range(len(deals)):
        for seat in range(4):
            hand = plus(deals[row, seat], played[seat])
            for suit in range(4):
                meld = meld_points(hand, melds[suit])
                worths[row, seat, suit] = worth(hand, ONE_SUIT << 8 * suit, meld, passing)
                if not has_footing(hand, meld):
                    worths[row, seat, suit] *= -1
    return worths
