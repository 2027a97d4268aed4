"""What twelve cards are worth before the auction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from game.rules import (
    BID_STEP,
    DECK,
    HAND_SIZE,
    MAXIMUM_BID,
    SCHOOL,
    Card,
    Deal,
    Rules,
    Suit,
    View,
    third_copy,
    without,
)

from .bidding import rough_chance, worths
from .facts import Worth
from .readiness import is_ready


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
    """By simulation once that is ready, and until then by rule of thumb."""
    if len(hand) != HAND_SIZE or third_copy(hand):
        raise ValueError("a hand is twelve cards, with at most two of each")
    if simulated := is_ready():
        from .simulation.bids import appraise

        ranking, limit, chance = appraise(_first_to_speak(hand, rules), seed)
        rated = [option.worth for option in ranking.options if option.worth]
        near_best = tuple(map(Suit, ranking.near_best))
    else:
        rated = worths(hand, rules)
        limit = min(rated[0].total, MAXIMUM_BID)
        chance = rough_chance(rated[0], max(limit, rules.minimum_bid))
        near_best = tuple(each.trump for each in rated if each.total >= rated[0].total - BID_STEP)
    return HandValue(
        worth=rated[0],
        totals={worth.trump: worth.total for worth in rated},
        near_best=near_best,
        bid=limit if limit >= rules.minimum_bid else None,
        chance=chance,
        simulated=simulated,
    )


def _first_to_speak(hand: Sequence[Card], rules: Rules) -> View:
    """A view that knows nothing but the hand, so the other cards may lie anywhere."""
    rest = without(DECK, hand)
    return Deal([hand, rest[0::3], rest[1::3], rest[2::3]], rules=rules).view(0)
