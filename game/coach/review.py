"""Where a seat's points went in a finished deal, judged on what it could know at the time."""

from collections.abc import Collection
from statistics import fmean

from game.rules import PASS, Deal, Phase, View, team_of

from .advice import Moment, Review
from .judgement import WORTH_A_WORD, Judgement, is_forced, judge
from .principles import Principle
from .ranking import rounded_cost
from .warming import load

KEY_MOMENTS = 3
SEED = 0  # of every judgement that a learner is shown, so that hints and reviews agree


def review_deal(deal: Deal, seat: int, advised: Collection[int] = ()) -> Review:
    """`advised` are the indexes of actions where the seat followed the coach."""
    if deal.phase is not Phase.DONE:
        raise ValueError("only a finished deal can be reviewed")
    load()
    views = [state.view(seat) for state in deal.history()]
    costs, good = {}, []
    for index, (view, played) in enumerate(zip(views, deal.actions, strict=False)):
        if view.turn != seat or is_forced(view) or not (judgement := judge(view, SEED)).trial:
            continue
        if judgement.accepts(played):
            good += _done_well(index, played, judgement)
        elif index not in advised and (cost := judgement.cost(played)) >= WORTH_A_WORD:
            costs[index] = cost
    costliest = sorted(sorted(costs, key=lambda index: -costs[index])[:KEY_MOMENTS])
    return Review(
        moments=tuple(_mistake(index, deal.actions[index], views[index]) for index in costliest),
        praise=max(good, key=lambda each: (each.index not in advised, each.cost), default=None),
        curve=_curve(views, deal.scores[team_of(seat)]),
        points_lost=sum(costs.values()),
    )


def is_sound(view: View, action: str) -> bool:
    """Whether a review would let this legal action go without blame."""
    return judge(view, SEED).accepts(action)


def _mistake(index: int, played: str, view: View) -> Moment:
    judgement = judge(view, SEED)
    return Moment(
        index,
        played,
        judgement.advice,
        judgement.cost(played),
        judgement.accepted,
        judgement.turns_on_contract(played),
        judgement.contrast(played),
    )


def _done_well(index: int, played: str, judgement: Judgement) -> list[Moment]:
    # A pass often saves the most points, and takes the least skill.
    if played == PASS or played not in judgement.accepted:
        return []
    ranking, advice = judgement.ranking, judgement.explain(played)
    worse = [each.cost for each in ranking.options if each.action not in judgement.accepted]
    saved = rounded_cost(fmean(worse) - ranking[played].cost) if worse else 0
    if saved < WORTH_A_WORD or advice.principle is Principle.SIMULATION:
        return []
    return [Moment(index, played, advice, saved, judgement.accepted)]


def _curve(views: list[View], score: int) -> tuple[int, ...]:
    from .simulation.cards import expected_score

    curve: list[int] = []
    for view in views:
        if view.phase is Phase.PLAY and not view.trick:
            expected = expected_score(view, SEED)
            curve.append(round(expected) if expected is not None else (curve or [score])[-1])
    return (*curve, score) if views[-1].tricks else (score,)
