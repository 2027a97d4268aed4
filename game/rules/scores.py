"""What a deal scores, as one tally for each side.

The sums never branch on a figure, so that the coach can score a thousand deals at once, as arrays.
"""

from collections.abc import Sequence
from dataclasses import dataclass

BySide = tuple[int, ...]  # in the order of `Variant.sides`, whoever has the contract


@dataclass(frozen=True)
class Tally:
    """One side's column on the score sheet."""

    meld: int
    trick_points: int
    keeps_meld: bool

    @property
    def total(self) -> int:
        return self.trick_points + self.meld * self.keeps_meld


@dataclass(frozen=True)
class Score:
    """A deal's score, with everything needed to explain it."""

    bid: int
    bidding_side: int
    tallies: tuple[Tally, ...]
    conceded: bool = False

    @property
    def bidders(self) -> Tally:
        return self.tallies[self.bidding_side]

    @property
    def defending_sides(self) -> list[int]:
        return [side for side in range(len(self.tallies)) if side != self.bidding_side]

    @property
    def made(self) -> bool:
        return (self.bidders.total >= self.bid) & (not self.conceded)

    @property
    def scores(self) -> BySide:
        scores = [tally.total for tally in self.tallies]
        scores[self.bidding_side] = self.made * self.bidders.total - (1 - self.made) * self.bid
        return tuple(scores)

    def lead_of(self, side: int) -> int:
        return lead_of(self.scores, side)

    def added_to(self, totals: BySide) -> BySide:
        return tuple(map(sum, zip(totals, self.scores, strict=True)))


def lead_of(scores: Sequence[int], side: int = 0) -> int:
    """A side's score less its rivals' average: the measure by which results are compared."""
    return scores[side] - (sum(scores) - scores[side]) // (len(scores) - 1)
