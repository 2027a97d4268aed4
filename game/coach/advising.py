"""Advice at each level."""

from collections.abc import Callable

from game.rules import CONCEDE, Phase, View

from .advice import Advice, Level
from .beginner import beginner_advice
from .expert import expert_advice, is_forced, sound_actions
from .ranking import Ranking
from .readiness import is_ready, simulate, simulate_now
from .steady import steady_advice


def advise(view: View, level: Level | str = Level.STEADY, seed: int = 0) -> Advice:
    """The same view, level and seed always give the same advice. `expert` waits to be compiled."""
    return _advise(view, Level(level), seed, simulate)


def advise_now(view: View, level: Level | str = Level.EXPERT, seed: int = 0) -> Advice:
    """As `advise`, but from principles alone while the simulation is not ready or is busy."""
    return _advise(view, Level(level), seed, simulate_now)


def near_best(view: View, seed: int = 0) -> tuple[str, ...]:
    """The cards, trumps or calls that do about as well as any, best first; none until ready."""
    check_turn(view)
    ranking = simulate(view, seed) if is_ready() else None
    return (
        tuple(each for each in sound_actions(view, ranking) if each != CONCEDE) if ranking else ()
    )


def check_turn(view: View) -> None:
    if view.turn != view.seat:
        raise ValueError("there is no advice for a seat that is not to move")


def _advise(
    view: View, level: Level, seed: int, weigh: Callable[[View, int], Ranking | None]
) -> Advice:
    check_turn(view)
    if level is Level.BEGINNER:
        return beginner_advice(view, seed)
    worth_weighing = level is Level.EXPERT and view.phase is not Phase.PASS and not is_forced(view)
    if worth_weighing and (ranking := weigh(view, seed)):
        return expert_advice(view, ranking)
    return steady_advice(view)
