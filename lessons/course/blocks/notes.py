"""Blocks that are mostly words: notes, and questions on which the engine has no verdict."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.rules import SCHOOL
from game.words.house import describe_rule
from game.words.said import Said

from ...skills import READER
from ..figures import Figure
from ..prose import Prose
from .base import Block, differences
from .exercise import Choice, Mark, Typed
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
    names = READER.labels


@dataclass(frozen=True, kw_only=True)
class HouseNote(Block):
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
    puzzles: str = ""  # the value of a `Theme`


class Option(NamedTuple):
    label: Prose
    why: Prose
    right: bool


@dataclass(frozen=True, kw_only=True)
class Choose(Choice):
    options: tuple[Option, ...] = ()

    def check(self) -> None:
        if {option.right for option in self.options} != {True, False}:
            raise ValueError("give a right option, - [x], and a wrong one, - [ ]")

    def offered(self) -> list[str]:
        return [option.label.render(self.rules) for option in self.options]

    def judge_place(self, place: int) -> Mark:
        option = self.options[place]
        return Mark(option.right, Said(option.why.render(self.rules)))


@dataclass(frozen=True, kw_only=True)
class Number(Typed):
    answer: Figure

    def expected(self) -> int:
        return self.answer.value(self.rules)
