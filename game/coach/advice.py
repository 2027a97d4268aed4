"""What the coach answers: an action, a principle and the facts behind it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from .facts import Fact
from .principles import Principle

Kind = TypeVar("Kind")


class Level(StrEnum):
    BEGINNER = "beginner"
    STEADY = "steady"
    EXPERT = "expert"


@dataclass(frozen=True)
class Advice:
    action: str  # as `Deal.after` takes it
    principle: Principle
    facts: tuple[Fact, ...] = ()
    close: tuple[str, ...] = ()  # other actions that do about as well
    chance: float | None = None  # that the contract is made; in the auction, the lowest bid allowed

    def fact(self, kind: type[Kind]) -> Kind:
        """The first fact of a kind that this principle always brings."""
        return next(fact for fact in self.facts if isinstance(fact, kind))
