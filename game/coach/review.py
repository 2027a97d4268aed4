"""Where a seat's points went in a finished deal, judged on what it could know at the time."""

from collections.abc import Collection
from statistics import fmean

from game.rules import PASS, Deal, Phase, View, team_of

from .advice import Moment, Review
from .expert import expert_advice, explain, is_forced, sound_actions, turns_on_contract
from .principles import Principle
from .ranking import Ranking, rounded_cost
from .warming import load, simulate

KEY_MOMENTS = 3
WORTH_A_WORD = 10  # points
SEED = 0


def review_deal(deal: Deal, seat: int, advised: Collection[int] = ()) -> Review:
    """`advised` are the indexes of actions where the seat followed the coach."""
    if deal.phase is not Phase.DONE:
        raise ValueError("only a finished deal can be reviewed")
    load()
    views = [state.view(seat) for state in deal.history()]
    mistakes, good = [], []
    for index, (view, played) in enumerate(zip(views, deal.actions, strict=False)):
        if view.turn != seat or is_forced(view) or not (ranking := simulate(view, SEED)):
            continue
        if played in sound_actions(view, ranking):
            good += _done_well(index, played, view, ranking)
        elif index not in advised:
            mistakes += _mistake(index, played, view, ranking)
    costliest = sorted(mistakes, key=lambda moment: -moment.cost)[:KEY_MOMENTS]
    return Review(
        moments=tuple(sorted(costliest, key=lambda moment: moment.index)),
        praise=max(good, key=lambda each: (each.index not in advised, each.cost), default=None),
        curve=_curve(views, deal.scores[team_of(seat)]),
        points_lost=sum(moment.cost for moment in mistakes),
    )


def _mistake(index: int, played: str, view: View, ranking: Ranking) -> list[Moment]:
    advice = expert_advice(view, ranking)
    if view.phase is Phase.AUCTION and played not in (each.action for each in ranking.options):
        return _jump(index, played, view, ranking)
    cost = ranking[played].cost - ranking[advice.action].cost
    if cost < WORTH_A_WORD:
        return []
    for_contract = turns_on_contract(view, ranking, played, advice.action)
    return [
        Moment(
            index, played, advice, rounded_cost(cost), sound_actions(view, ranking), for_contract
        )
    ]


def _jump(index: int, played: str, view: View, ranking: Ranking) -> list[Moment]:
    """A bid above the lowest is weighed beside the usual two calls."""
    from .simulation.bids import rank_calls

    wider = rank_calls(view, SEED, jump=int(played))
    advice = expert_advice(view, ranking)
    cost = rounded_cost(wider[played].cost - wider[advice.action].cost)
    # The simulated rivals are never put off by a jump, so it gets the benefit of the doubt.
    if played in wider.near_best or cost < 3 * WORTH_A_WORD:
        return []
    return [Moment(index, played, advice, cost, sound_actions(view, ranking))]


def _done_well(index: int, played: str, view: View, ranking: Ranking) -> list[Moment]:
    advice = explain(view, ranking, (played,))
    worse = [each.cost for each in ranking.options if each.action not in ranking.near_best]
    saved = rounded_cost(fmean(worse) - ranking[played].cost) if worse else 0
    if saved < WORTH_A_WORD or advice.principle is Principle.SIMULATION:
        return []
    # A pass often saves the most points, and takes the least skill.
    if played == PASS:
        return []
    return [Moment(index, played, advice, saved, sound_actions(view, ranking))]


def _curve(views: list[View], score: int) -> tuple[int, ...]:
    from .simulation.cards import expected_score

    curve: list[int] = []
    for view in views:
        if view.phase is Phase.PLAY and not view.trick:
            expected = expected_score(view, SEED)
            curve.append(round(expected) if expected is not None else (curve or [score])[-1])
    return (*curve, score) if views[-1].tricks else (score,)
