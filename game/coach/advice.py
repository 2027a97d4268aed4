"""What the coach answers: advice, its opinion of a choice, and a review."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple, TypeVar

from game.rules import Card

from .facts import Above, Contrast, Fact, Void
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
    close: tuple[str, ...] = ()  # other actions that do about as well, for the same reason
    chance: float | None = None  # that the contract is made; for a pass, the lowest bid allowed

    def fact(self, kind: type[Kind]) -> Kind:
        """The first fact of a kind that this principle always brings."""
        return next(fact for fact in self.facts if isinstance(fact, kind))

    def find(self, kind: type[Kind]) -> Kind | None:
        return next((fact for fact in self.facts if isinstance(fact, kind)), None)


class FlawKind(Enum):
    MAY_BE_TRUMPED = auto()
    MAY_BE_CAPTURED = auto()
    FEEDS_OPPONENTS = auto()
    STARVES_PARTNER = auto()
    SPENDS_MORE = auto()


class Flaw(NamedTuple):
    kind: FlawKind
    fact: Void | Above | None = None


class Grade(StrEnum):
    ADVISED = "advised"
    CLOSE = "close"
    WORSE = "worse"
    UNWEIGHED = "unweighed"  # not the advised card, and there was no simulation to compare them


@dataclass(frozen=True)
class Assessment:
    card: Card
    grade: Grade
    merit: Advice  # the principle that speaks for this card, if any does
    advice: Advice  # what the coach would do
    cost: int = 0  # in points of the team's lead
    for_contract: bool = False  # whether the cost is mostly the contract's fate
    contrast: Contrast | None = None  # what goes wrong with it


@dataclass(frozen=True)
class Moment:
    index: int  # into `deal.actions`
    played: str
    advice: Advice  # the better move; for praise, the move played
    cost: int  # in points of the team's lead; for praise, what the other moves lose on average
    accepted: tuple[str, ...]
    for_contract: bool = False  # whether the cost is mostly the contract's fate
    contrast: Contrast | None = None  # what goes wrong with it


@dataclass(frozen=True)
class Review:
    moments: tuple[Moment, ...]  # the costliest, in the order of play
    praise: Moment | None
    curve: tuple[int, ...]  # the team's expected score before trick 1 and after each trick
    points_lost: int  # over every mistake, not only the key moments


class Criticism(NamedTuple):
    """Why a choice was not the coach's."""

    flaw: Flaw | None = None
    same_idea: bool = False  # with no flaw: the advice's own principle speaks for it too
