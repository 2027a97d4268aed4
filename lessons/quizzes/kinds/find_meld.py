"""Pick the cards of each combination, one class of meld at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, Self

from django import forms
from django.utils.translation import gettext, gettext_lazy

from game.rules import Cards, Meld, MeldClass, Suit, find_meld

from ...skills import Skill
from ...slips import Slip
from ..forms import Response, cards_field, codes
from ..hands import CLASSES, meld_hands
from ..meld_slips import slipped_melds
from ..question import Brief, Question

LABELS = {
    MeldClass.SEQUENCES: gettext_lazy("Marriages, run and dix"),
    MeldClass.PINOCHLE: gettext_lazy("Pinochle"),
    MeldClass.AROUNDS: gettext_lazy("Arounds"),
}


@dataclass(frozen=True)
class FindMeld(Question):
    slug = "find-meld"
    title = gettext_lazy("Find the meld")
    summary = gettext_lazy("Pick the cards of each combination.")
    drills = (
        (Skill.SEQUENCES, None),
        (Skill.SEQUENCES, Slip.MISSED_DIX),
        (Skill.SEQUENCES, Slip.SIDE_RUN),
        (Skill.SEQUENCES, Slip.TEN_FOR_DIX),
        (Skill.AROUNDS, None),
        (Skill.AROUNDS, Slip.SHORT_AROUND),
        (Skill.AROUNDS, Slip.WRONG_PINOCHLE),
        (Skill.SHARING, Slip.NO_REUSE),
        (Skill.SHARING, Slip.NO_REUSE),
    )

    hand: Cards
    trump: Suit
    classes: tuple[MeldClass, ...]  # those asked about

    @classmethod
    def drafts(cls, random: Random, brief: Brief) -> Iterator[Self]:
        every = tuple(MeldClass)
        classes = every if brief.step == 3 else CLASSES.get(brief.skill, every)
        return (cls(brief.rules, hand, trump, classes) for hand, trump in meld_hands(random, brief))

    def fields(self) -> dict[str, forms.Field]:
        return {each.value: cards_field(self.hand, required=False) for each in self.classes}

    def tidy(self, response: Response) -> Response:
        if not any(response.values()):
            raise forms.ValidationError(gettext("Tap at least one card, then check your answer."))
        return response

    @cached_property
    def meld(self) -> Meld:
        return find_meld(self.hand, self.trump, self.rules)

    @property
    def solution(self) -> Response:
        return self._picks(self.meld)

    def slipped(self) -> Iterator[tuple[Slip, Response]]:
        for slip, meld in slipped_melds(self.hand, self.trump, self.rules):
            if any((picks := self._picks(meld)).values()):
                yield slip, picks

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "name": each.value,
                "label": LABELS[each],
                "meld": _of_class(self.meld, each),
                "codes": self.solution[each.value],
                "spares": self._spare_twins(_of_class(self.meld, each)),
            }
            for each in self.classes
        ]

    def _spare_twins(self, meld: Meld) -> list[int]:
        """The places in the hand of second copies that the combinations do not need."""
        hand, used = self.hand, meld.cards
        return [n for n, card in enumerate(hand) if used.count(card) == 1 and card in hand[:n]]

    def _picks(self, meld: Meld) -> Response:
        return {each.value: codes(_of_class(meld, each).cards) for each in self.classes}


def _of_class(meld: Meld, wanted: MeldClass) -> Meld:
    return Meld(tuple(each for each in meld.combinations if each.kind.meld_class is wanted))
