"""What about this card?"""

from dataclasses import dataclass
from enum import StrEnum

from game.rules import Card, View

from .advice import Advice
from .card_play import card_by_principle
from .expert import expert_advice, is_forced, turns_on_contract
from .ranking import about
from .readiness import simulate_now
from .steady import steady_advice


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


def assess(view: View, card: Card, seed: int = 0) -> Assessment:
    """Agrees with `advise_now` for the same seed, and like it never waits."""
    if card not in view.legal_cards:
        raise ValueError(f"{card} cannot be played now")
    ranking = None if is_forced(view) else simulate_now(view, seed)
    advice = expert_advice(view, ranking) if ranking else steady_advice(view)
    if advice.action == str(card):
        return Assessment(card, Grade.ADVISED, advice, advice)
    merit = card_by_principle(view, (card,))
    if ranking is None:
        return Assessment(card, Grade.UNWEIGHED, merit, advice)
    if str(card) in ranking.near_best:
        return Assessment(card, Grade.CLOSE, merit, advice)
    cost = about(ranking[str(card)].cost - ranking[advice.action].cost)
    for_contract = turns_on_contract(view, ranking, str(card), advice.action)
    return Assessment(card, Grade.WORSE, merit, advice, cost, for_contract)
