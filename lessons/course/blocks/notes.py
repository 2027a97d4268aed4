"""Blocks that are mostly words."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from game.rules import SCHOOL
from game.words.house import describe_rule
from game.words.seats import SEAT_LABELS

from .base import Block, differences
from .settings import TENS


class Text(Block):
    template = "text"


class Tip(Block):
    template = "tip"


class Custom(Block):
    """A custom that the learner may meet, and that the school does not offer."""

    template = "custom"


class Seats(Block):
    template = "seats"
    names = SEAT_LABELS


@dataclass(frozen=True, kw_only=True)
class House(Block):
    """Marks where the reader's rule is not the school's. Otherwise the body tells of the custom."""

    template = "house"

    rule: str = ""  # every rule, if left out

    def compared(self) -> list[tuple[str, str]]:
        """Each difference: the reader's rule, then the school's."""
        return [
            (_("Every figure is divided by ten."), _("Figures are written in full."))
            if name == TENS
            else (describe_rule(name, self.rules), describe_rule(name, SCHOOL))
            for name in differences(self.rules)
            if self.rule in ("", name)
        ]


@dataclass(frozen=True, kw_only=True)
class Recap(Block):
    template = "recap"

    quiz: str = ""
