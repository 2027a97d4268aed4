"""Give the highest sensible bid for a hand, within a range."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Self

from django import forms
from django.utils.translation import gettext, gettext_lazy

from game.coach import value_hand
from game.coach.facts import Worth
from game.coach.valuing import worths
from game.rules import BID_STEP, HAND_SIZE, PASS, Cards, Meld, Rules, Suit, find_meld, meld_patterns
from game.words.figures import points
from game.words.said import Said, join, say

from ...course.figures import Reckoning, reckon
from ...skills import Skill
from ..forms import Response, points_field
from ..hands import completed, overlaid
from ..question import Brief, Question

LEEWAY = 30  # either side of the coach's figure
SPREAD = range(170, 500, 10)  # worths to aim at, far wider than the leeway so that no guess pays
SHUFFLES = 40


@dataclass(frozen=True)
class HandValue(Question):
    slug = "value"
    title = gettext_lazy("Value a hand")
    summary = gettext_lazy("How high would you bid with these cards?")
    drills = ((Skill.HAND_VALUE, None),)
    simulates = True
    leeway = LEEWAY

    hand: Cards
    step: int  # the first gives the trump and the meld, the second only the trump
    # The coach's findings are kept, so that grading never depends on its being ready.
    worth: Worth
    bid: int | None
    simulated: bool

    @classmethod
    def drafts(cls, random: Random, brief: Brief) -> Iterator[Self]:
        rules = brief.rules
        while True:
            aim = random.choice(SPREAD) + max(0, rules.minimum_bid - Rules().minimum_bid)
            hands = [_some_hand(random) for _ in range(SHUFFLES)]
            hand = min(hands, key=lambda each: abs(worths(each, rules)[0].total - aim))
            sums = _sums(hand, rules, brief.step)
            clear_pass = max(sums) < rules.minimum_bid - LEEWAY
            clear_bid = min(sums) >= rules.minimum_bid and max(sums) - min(sums) <= LEEWAY
            if not (clear_pass or clear_bid):
                continue  # before the simulation, which is the costly part
            value = value_hand(hand, rules, random.getrandbits(31))
            # The lesson's sum must lead to a right answer, whichever way it is rounded.
            sums.append(reckon(hand, value.trump, rules).total)
            if value.bid:
                fair = all(abs(total - value.bid) < LEEWAY for total in sums)
            else:
                fair = max(*sums, value.worth.total) < rules.minimum_bid - LEEWAY
            if fair:
                yield cls(rules, hand, brief.step, value.worth, value.bid, value.simulated)

    def fields(self) -> dict[str, forms.Field]:
        return {
            "bid": points_field(gettext("Your highest bid"), required=False),
            "passes": forms.BooleanField(required=False),
        }

    def tidy(self, response: Response) -> Response:
        if response["passes"]:
            return response | {"bid": None}
        if response["bid"] is None:
            raise forms.ValidationError(gettext("Type a bid, or choose to pass."))
        if response["bid"] < self.rules.minimum_bid:
            message = gettext("The lowest bid is %(lowest)s: bid at least that, or pass.")
            raise forms.ValidationError(message % {"lowest": points(self.rules.minimum_bid)})
        return response

    def vet(self, response: Response) -> Response:
        """The lesson's sum may end in five, which calls for rounding and is no mistake."""
        if (bid := response["bid"]) and (over := bid % BID_STEP):
            message = gettext("Bids go in steps of %(step)s: choose %(lower)s or %(higher)s.")
            figures = {"step": BID_STEP, "lower": bid - over, "higher": bid - over + BID_STEP}
            raise forms.ValidationError(message % {k: points(n) for k, n in figures.items()})
        return response

    @property
    def solution(self) -> Response:
        return {"bid": self.bid, "passes": self.bid is None}

    def accepts(self, response: Response) -> bool:
        if response["passes"]:
            return self.may_pass
        return response["bid"] in self._sensible

    @property
    def _sensible(self) -> range:
        if self.bid is None:
            return range(0)
        return range(
            max(self.rules.minimum_bid, self.bid - LEEWAY), self.bid + LEEWAY + 1, BID_STEP
        )

    @property
    def may_pass(self) -> bool:
        return self.bid is None or self.bid - LEEWAY < self.rules.minimum_bid

    def guesses(self) -> set[str]:
        return {*map(str, self._sensible), *[PASS] * self.may_pass}

    def given(self, response: Response) -> Said:
        return join([gettext("I would pass") if response["passes"] else points(response["bid"])])

    def reasons(self, response: Response) -> list[Said]:
        lowest = self.rules.minimum_bid
        if self.bid is None:
            template = gettext("Pass. The hand is worth about %(total)s, well short of %(lowest)s.")
            return [say(template, total=points(self.reckoning.total), lowest=points(lowest))]
        said = say(
            gettext("The coach would bid up to %(bid)s. From %(low)s to %(high)s is sensible."),
            bid=points(self.bid),
            low=points(self._sensible[0]),
            high=points(self._sensible[-1]),
        )
        return [join([said, gettext("So is a pass.") if self.may_pass else ""])]

    @property
    def reckoning(self) -> Reckoning:
        return reckon(self.hand, self.worth.trump, self.rules)

    @property
    def meld(self) -> Meld:
        return find_meld(self.hand, self.worth.trump, self.rules)


def _sums(hand: Cards, rules: Rules, step: int) -> list[int]:
    """The table's rule of thumb, and the lesson's sum for each trump that its reader may choose."""
    by_suit = [reckon(hand, suit, rules) for suit in Suit]
    sums = [worths(hand, rules)[0].total, max(each.total for each in by_suit)]
    longest = max((each.trumps, each.meld) for each in by_suit)
    by_length = [each.total for each in by_suit if (each.trumps, each.meld) == longest]
    return sums + by_length if step == 3 else sums


def _some_hand(random: Random) -> Cards:
    patterns = meld_patterns(random.choice(list(Suit)))
    chosen = random.sample(patterns, random.randint(0, 4)) + [patterns[0]] * random.randint(0, 1)
    return completed(random, Rules(), overlaid(each.cards for each in chosen)[:HAND_SIZE])
