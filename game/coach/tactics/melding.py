"""A hand's meld total, from a table of patterns."""

from collections.abc import Sequence

MeldTable = Sequence[int]  # a pattern as a hand, then the points that it adds, and so on


def meld_points(hand: int, table: MeldTable) -> int:
    points = 0
    for row in range(0, len(table), 2):
        if hand & table[row] == table[row]:
            points += table[row + 1]
    return points
