"""A hand's meld total, from a table of patterns."""

from typing import Protocol


class MeldTable(Protocol):
    """A tuple or an array: a pattern as a hand, then the points that it adds, and so on."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: int, /) -> int: ...


def meld_points(hand: int, table: MeldTable) -> int:
    points = 0
    for row in range(0, len(table), 2):
        if hand & table[row] == table[row]:
            points += table[row + 1]
    return points
