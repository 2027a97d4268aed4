"""Give both teams' scores for a deal."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Self

from django import forms
from django.utils.translation import gettext, gettext_lazy

from game.rules import (
    BID_STEP,
    DECK,
    HAND_SIZE,
    LAST_TRICK,
    SEATS,
    TRICK_POINTS,
    Score,
    card_points,
)
from game.words.figures import points
from game.words.said import Said, phrase, say

from ...skills import Skill
from ...slips import Slip
from ..forms import Response, points_field
from ..question import Brief, Question

MARGINS = {1: (50, 100), 2: (10, 50), 3: (10, 20)}  # between the bidders' total and their bid


@dataclass(frozen=True)
class ScoreTheDeal(Question):
    slug = "score"
    title = gettext_lazy("Score the deal")
    summary = gettext_lazy("Work out what each team writes on the score sheet.")
    drills = (
        (Skill.CONTRACT, Slip.SET_KEEPS_MELD),
        (Skill.CONTRACT, Slip.SCORES_BID),
        (Skill.CONTRACT, None),
        (Skill.SAVING_MELD, None),
        (Skill.SAVING_MELD, None),
    )

    bid: int
    meld: tuple[int, int]  # by side, and side 0 has the contract
    trick_points: tuple[int, int]
    tricks: tuple[int, int]

    @classmethod
    def drafts(cls, random: Random, brief: Brief) -> Iterator[Self]:
        rules, saving = brief.rules, brief.skill is Skill.SAVING_MELD
        # The team in danger takes no trick, or one that is worth nothing.
        side = random.choice([1, 1, 0][: brief.step])
        few = random.randint(0, 1)
        exact = brief.skill is Skill.CONTRACT and not brief.trap and brief.step > 1
        while True:
            count = few if saving else random.randint(2, 7)
            taken = card_points(random.sample(DECK, count * len(SEATS)), rules)
            if saving:
                taken = 0
            elif random.random() < 0.3:
                taken += LAST_TRICK
            trick_points, tricks = (TRICK_POINTS - taken, taken), (HAND_SIZE - count, count)
            if saving and side == 0:
                trick_points, tricks = trick_points[::-1], tricks[::-1]
            bid = rules.minimum_bid + BID_STEP * random.randint(0, 12)
            margin = 0 if exact else random.randint(*MARGINS[brief.step]) * random.choice([-1, 1])
            ours = BID_STEP * round((bid + margin - trick_points[0]) / BID_STEP)
            if ours > 0:
                meld = ours, BID_STEP * random.randint(2, 16)
                yield cls(rules, bid, meld, trick_points, tricks)

    def fields(self) -> dict[str, forms.Field]:
        return {
            "bidders": points_field(gettext("The bidders score"), negative=True),
            "defenders": points_field(gettext("The defenders score"), negative=True),
        }

    @property
    def score(self) -> Score:
        return self.rules.variant.settle(self.bid, 0, self.meld, self.trick_points, self.tricks)

    @property
    def solution(self) -> Response:
        return dict(zip(("bidders", "defenders"), self.score.scores, strict=True))

    def given(self, response: Response) -> Said:
        template = gettext("%(bidders)s for the bidders, %(defenders)s for the defenders")
        return phrase(template, **{team: points(score) for team, score in response.items()})

    def reasons(self, response: Response) -> list[Said]:
        template = gettext("The bidders score %(bidders)s, and the defenders %(defenders)s.")
        return [say(template, **{team: points(score) for team, score in self.solution.items()})]

    def slipped(self) -> Iterator[tuple[Slip, Response]]:
        if self.score.made:
            yield Slip.SCORES_BID, self.solution | {"bidders": self.bid}
        elif self.score.bidders.keeps_meld:
            for kept in (self.meld[0], self.score.bidders.total):
                for score in (kept, kept - self.bid):
                    yield Slip.SET_KEEPS_MELD, self.solution | {"bidders": score}
