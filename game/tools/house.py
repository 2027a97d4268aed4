"""A table's way of playing: its rules and how it writes figures, as one word for a link."""

from contextlib import AbstractContextManager
from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.translation import gettext as _

from game.rules import SCHOOL, Rules, parse_rules
from game.words.figures import shown_in_tens
from game.words.house import describe_rules
from pinochle_site.accounts.learners import current_learner

_TENS = ".tens"


@dataclass(frozen=True)
class House:
    """A ValueError's message is for the learner, here and in `parse_house`."""

    rules: Rules = SCHOOL
    in_tens: bool = False

    def __post_init__(self) -> None:
        if self.in_tens and not self.rules.divides_by_ten:
            raise ValueError(
                _(
                    "Scores can be divided by ten only when aces, tens and kings are worth 10 "
                    "each: the other counts would give fractions of a point. "
                    "Change one of these two choices."
                )
            )

    def __str__(self) -> str:
        return f"{self.rules}{_TENS if self.in_tens else ''}"

    def figures(self) -> AbstractContextManager[None]:
        """Show and read figures as this table does."""
        return shown_in_tens(self.in_tens)

    def differences(self) -> list[str]:
        with self.figures():
            sentences = describe_rules(self.rules)
        return [*sentences, _("Every figure is divided by ten.")] if self.in_tens else sentences


def parse_house(text: str) -> House:
    """Read what `str(house)` wrote."""
    try:
        rules = parse_rules(text.removesuffix(_TENS))
    except ValueError:
        raise ValueError(
            _("The house rules in this link cannot be read. Ask for the whole link again.")
        ) from None
    return House(rules, text.endswith(_TENS))


def own_house(request: HttpRequest) -> House:
    learner = current_learner(request)
    return House(learner.rules, learner.in_tens and learner.rules.divides_by_ten)
