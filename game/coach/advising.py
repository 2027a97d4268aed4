"""Advice at each level."""

from game.rules import View

from .advice import Advice, Level
from .beginner import beginner_advice
from .steady import steady_advice


def advise(view: View, level: Level | str = Level.STEADY, seed: int = 0) -> Advice:
    """The same view, level and seed always give the same advice."""
    if view.turn != view.seat:
        raise ValueError("there is no advice for a seat that is not to move")
    if Level(level) is Level.BEGINNER:
        return beginner_advice(view, seed)
    return steady_advice(view)


def advise_now(view: View, level: Level | str = Level.EXPERT, seed: int = 0) -> Advice:
    return advise(view, level, seed)


def warm_up() -> None:
    """Start compiling in the background."""


def is_ready() -> bool:
    return False
