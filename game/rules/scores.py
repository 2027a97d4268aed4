"""What a deal scores, as one tally for each side."""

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
        return self.trick_points + (self.meld if self.keeps_meld else 0)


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
        return not self.conceded and self.bidders.total >= self.bid

    @property
    def scores(self) -> BySide:
        scores = [tally.total for tally in self.tallies]
        if not self.made:
            scores[self.bidding_side] = -self.bid
        return tuple(scores)

    def added_to(self, totals: BySide) -> BySide:
        return tuple(map(sum, zip(totals, self.scores, strict=True)))
