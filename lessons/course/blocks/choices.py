"""Questions whose answers the writer gives, for ideas that the engine has no verdict on."""

from dataclasses import dataclass
from typing import NamedTuple

from game.words.said import Said

from ..figures import Figure
from ..prose import Prose
from .exercise import Choice, Mark, Typed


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
