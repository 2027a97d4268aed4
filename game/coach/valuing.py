"""What twelve cards are worth before the auction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from game.rules import HAND_SIZE, MAXIMUM_BID, SCHOOL, Card, Rules, Suit, third_copy

from .bidding import rough_chance, worths
from .facts import Worth
from .tactics.strength import MARGIN


@dataclass(frozen=True)
class HandValue:
    worth: Worth  # under the best trump
    totals: Mapping[Suit, int]  # the team's expected meld and trick points
    near_best: tuple[Suit, ...]
    bid: int | None  # the highest sensible bid; None is a pass
    chance: float  # of making that bid, or else the minimum bid
    simulated: bool

    @property
    def trump(self) -> Suit:
        return self.worth.trump


def value_hand(hand: Sequence[Card], rules: Rules = SCHOOL, seed: int = 0) -> HandValue:
    if len(hand) != HAND_SIZE or third_copy(hand):
        raise ValueError("a hand is twelve cards, with at most two of each")
    rated = worths(hand, rules)
    best = rated[0]
    limit = min(best.total - MARGIN, MAXIMUM_BID)
    return HandValue(
        worth=best,
        totals={worth.trump: worth.total for worth in rated},
        near_best=tuple(worth.trump for worth in rated if worth.total >= best.total - MARGIN),
        bid=limit if limit >= rules.minimum_bid else None,
        chance=rough_chance(best, max(limit, rules.minimum_bid)),
        simulated=False,
    )
