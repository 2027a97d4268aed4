"""Score simulated deals with the rules engine, and rank the actions that led to them."""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import ArrayLike

from game.rules import Score, View, swap_for

from ..compiling import Floats, Ints
from ..facts import Worth
from ..ranking import Option, Ranking

GAME = 400  # what winning the game is worth, in points of lead
EDGE = 10  # trick points that following the coach gains over the play-outs, in a whole deal
SCORE, LEAD, VALUE, MADE = range(4)  # the last axis of an array of outcomes


class Results(NamedTuple):
    """Whole deals, from the bidders' side. Each is a number, or an array over deals."""

    team: ArrayLike
    contract: ArrayLike
    meld: ArrayLike
    their_meld: ArrayLike
    points: ArrayLike
    tricks: ArrayLike


def outcome(view: View, score: Score) -> Floats:
    """For one score, or for one whose figures are arrays."""
    *scores, made = np.broadcast_arrays(*score.scores, score.made)
    lead = scores[view.side] - scores[1 - view.side]
    totals = np.stack(scores, axis=-1) + view.totals
    value, ending = np.array(lead), totals.max(axis=-1) >= view.rules.target
    if ending.any():
        pairs, inverse = np.unique(totals[ending] @ (1, 1j), return_inverse=True)
        winners = [
            view.variant.winner((pair.real, pair.imag), score.bidding_side, view.rules.target)
            for pair in pairs.tolist()
        ]
        prizes = [0 if each is None else GAME if each == view.side else -GAME for each in winners]
        value[ending] += np.array(prizes)[inverse]
    return np.stack([scores[view.side], lead, value, made], axis=-1, dtype=np.float64)


def with_edge(view: View, bidders: Ints | int, points: Ints) -> Ints:
    """The bidders' remaining `points` by deal, given that this seat will play better than `steady`.

    Later in the deal the edge goes to a falling share of the deals, to keep whole counters.
    """
    gaining = np.arange(len(points)) % 8 < 8 - max(0, len(view.tricks) - 1)
    edge = np.where(bidders == view.side, EDGE, -EDGE) * gaining
    raised: Ints = (points.T + edge).T.clip(0, view.points_left)
    return raised


def outcomes(view: View, results: Results) -> Floats:
    team, bid, meld, theirs, points, tricks = cast(tuple[Any, ...], results)

    def when_bid_by(side: int) -> Floats:
        score = view.variant.settle(
            bid,
            side,
            swap_for(side, (meld, theirs)),
            swap_for(side, (points, view.rules.trick_points - points)),
            swap_for(side, (tricks, view.variant.hand_size - tricks)),
        )
        return outcome(view, score)

    if isinstance(team, int):
        return when_bid_by(team)
    return np.where(team[..., None], when_bid_by(1), when_bid_by(0))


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
