"""Score simulated deals with the rules engine, and rank the actions that led to them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.rules import (
    HAND_SIZE,
    TRICK_POINTS,
    Score,
    View,
    swap_for,
)

from ..compiling import Floats, Ints
from ..facts import Worth
from ..ranking import Option, Ranking

GAME = 400  # what winning the game is worth, in points of lead
EDGE = 10  # trick points that following the coach gains over the play-outs, in a whole deal
SCORE, LEAD, VALUE, MADE = range(4)  # the last axis of an array of outcomes
_MIX = np.array([1, 2**1, 2**14, 2**27, 2**40, 2**49])


class Results(NamedTuple):
    """Whole deals, from the bidders' side. Each is a number, or an array over deals."""

    team: ArrayLike
    contract: ArrayLike
    meld: ArrayLike
    their_meld: ArrayLike
    points: ArrayLike
    tricks: ArrayLike


def outcome(view: View, score: Score) -> tuple[int, int, int, int]:
    us, scores = view.side, score.scores
    winner = view.variant.winner(score.added_to(view.totals), score.bidding_side, view.rules.target)
    lead = scores[us] - scores[1 - us]
    value = lead if winner is None else lead + (GAME if winner == us else -GAME)
    return scores[us], lead, value, score.made


def with_edge(view: View, bidders: Ints | int, points: Ints) -> Ints:
    """The bidders' remaining `points` by deal, given that this seat will play better than `steady`.

    Later in the deal the edge goes to a falling share of the deals, to keep whole counters.
    """
    gaining = np.arange(len(points)) % 8 < 8 - max(0, len(view.tricks) - 1)
    edge = np.where(bidders == view.side, EDGE, -EDGE) * gaining
    raised: Ints = (points.T + edge).T.clip(0, view.points_left)
    return raised


def outcomes(view: View, results: Results) -> Floats:
    """Asks the engine once for each different result."""
    table = np.stack(np.broadcast_arrays(*results), axis=-1)
    rows = table.reshape(-1, len(results))
    _, first, inverse = np.unique(rows @ _MIX, return_index=True, return_inverse=True)
    scored = [
        outcome(
            view,
            view.variant.settle(
                bid,
                team,
                swap_for(team, (meld, theirs)),
                swap_for(team, (points, TRICK_POINTS - points)),
                swap_for(team, (tricks, HAND_SIZE - tricks)),
            ),
        )
        for team, bid, meld, theirs, points, tricks in rows[first].tolist()
    ]
    return np.array(scored, np.float64)[inverse].reshape(*table.shape[:-1], -1)


def rank(
    actions: Sequence[str], scored: Floats, weights: Floats, worths: Sequence[Worth] = ()
) -> Ranking:
    """`scored` has a row for each deal and a column for each action."""
    shares = weights / weights.sum()
    # Not a matrix product: that would wake a pool of threads, and vary with their number.
    means = (scored * shares[:, None, None]).sum(axis=0)
    best = means[:, VALUE].argmax()
    gaps = scored[:, [best], VALUE] - scored[:, :, VALUE]
    spread = ((gaps - (means[best, VALUE] - means[:, VALUE])) ** 2 * shares[:, None]).sum(axis=0)
    errors = np.sqrt(spread / weights.sum())
    options = [
        Option(
            action=action,
            loss=float(means[best, VALUE] - means[index, VALUE]),
            error=float(errors[index]),
            cost=float(means[best, LEAD] - means[index, LEAD]),
            chance=min(1.0, float(means[index, MADE])),
            worth=worths[index] if worths else None,
        )
        for index, action in enumerate(actions)
    ]
    return Ranking(tuple(sorted(options, key=lambda option: option.loss)))
