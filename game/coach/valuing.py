"""What a hand is worth before the auction, and its best trump."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import exp

from game.rules import (
    BID_STEP,
    DECK,
    HAND_SIZE,
    MAXIMUM_BID,
    SCHOOL,
    Card,
    Deal,
    MeldKind,
    Rules,
    Suit,
    View,
    meld_patterns,
    third_copy,
    without,
)

from .advice import Advice
from .bitview import meld_table
from .encoding import SUIT_CARDS, encode_hand
from .facts import Hopes, Worth, nearest_ten
from .principles import Principle
from .tactics import strength
from .tactics.strength import meld_points
from .warming import is_ready

SPREAD = 28  # of a team's total around its estimate, as the scale of a logistic curve


def worths(cards: Sequence[Card], rules: Rules) -> list[Worth]:
    """The hand's worth under each trump, best first."""
    hand = encode_hand(cards)
    rated = []
    for suit, trumps in SUIT_CARDS.items():
        meld = meld_points(hand, meld_table(suit, rules))
        more_meld, more_tricks = strength.passing_gain(hand, trumps, rules.passing)
        partner = strength.PARTNER_MELD + more_meld
        tricks = strength.trick_points(hand, trumps) + more_tricks
        rated.append(
            (meld + partner + tricks, Worth(suit, meld, nearest_ten(partner), nearest_ten(tricks)))
        )
    return [worth for _, worth in sorted(rated, key=lambda each: -each[0])]


def rough_chance(worth: Worth, bid: int) -> float:
    return 1 / (1 + exp(min(50, (bid - worth.total) / SPREAD)))


def trump_by_principle(view: View) -> Advice:
    best, *rest = worths(view.hand, view.rules)
    close = tuple(worth.trump.value for worth in rest if worth.total >= best.total)
    return replace(trump_advice(view, best), close=close)


def trump_advice(view: View, worth: Worth) -> Advice:
    run = next(each for each in meld_patterns(worth.trump) if each.kind is MeldKind.RUN)
    lacking = tuple(card for card in run.cards if card not in view.hand)
    hopes = (Hopes(lacking),) if 0 < len(lacking) <= min(view.rules.passing, 3) else ()
    return Advice(worth.trump.value, Principle.BEST_TRUMP, (worth, *hopes))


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
