"""What a hand is worth: its meld, and a rule of thumb fitted to play-outs."""

from typing import Protocol

from ..masks import ACES, NINES, TENS, count, held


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


PARTNER_MELD = 40
RUN_HOPES = (0, 60, 40, 20, 10, 0)  # what passing adds, by the number of cards that the run lacks


def trick_points(hand: int, trumps: int) -> int:
    """The trick points that the bidder's team can expect with this hand, before any passing."""
    points = 42 + 16 * held(hand, trumps) + 12 * held(hand, ACES) + 7 * held(hand, trumps & TENS)
    return min(240, points)


def passing_gain(hand: int, trumps: int, passing: int) -> tuple[int, int]:
    """The meld and the trick points that passing should add."""
    if not passing:
        return 0, 0
    meld = RUN_HOPES[count(trumps & ~NINES & ~hand)] + 10 * (passing - 1)
    return meld, (250 - trick_points(hand, trumps)) * passing // 9


def worth(hand: int, trumps: int, meld: int, passing: int) -> int:
    more_meld, more_tricks = passing_gain(hand, trumps, passing)
    return meld + PARTNER_MELD + more_meld + trick_points(hand, trumps) + more_tricks
