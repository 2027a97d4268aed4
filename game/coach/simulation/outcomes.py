"""Score simulated deals with the rules engine, and rank the actions that led to them."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import ArrayLike

from game.rules import Score, View, swap_for

from ..compiling import Floats, Ints
from ..ranking import Option, Ranking
from .sampling import Sample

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


class Trial:
    """Actions tried on one sample of deals. `score` gives an action's outcomes, deal by deal."""

    def __init__(
        self,
        sample: Sample,
        actions: Sequence[str],
        score: Callable[[str], Floats],
        detail: Callable[[Option], Option] = lambda option: option,
    ) -> None:
        self.sample, self.shares = sample, sample.weights / sample.weights.sum()
        self._score, self._detail = cache(score), detail
        self._best = max(actions, key=lambda action: self._means(action)[VALUE])
        self.option = cache(self._option)
        options = sorted(map(self.option, actions), key=lambda option: option.loss)
        self.ranking = Ranking(tuple(options))

    def gaps(self, better: str, worse: str) -> Floats:
        return self._score(better)[:, VALUE] - self._score(worse)[:, VALUE]

    def lead(self, action: str) -> float:
        """The side's expected score for the deal, less the opponents'."""
        return float(self._means(action)[LEAD])

    def mean(self, by_deal: ArrayLike) -> float:
        # Not a dot product: that would wake a pool of threads, and vary with their number.
        return float((self.shares * by_deal).sum())

    def _means(self, action: str) -> Floats:
        means: Floats = (self._score(action) * self.shares[:, None]).sum(axis=0)
        return means

    def _option(self, action: str) -> Option:
        """Also for an action outside the ranking, which may then have a loss below zero."""
        gaps, means = self.gaps(self._best, action), self._means(action)
        loss = self.mean(gaps)
        error = (self.mean((gaps - loss) ** 2) / self.sample.weights.sum()) ** 0.5
        cost = float(self._means(self._best)[LEAD] - means[LEAD])
        return self._detail(Option(action, loss, error, cost, min(1.0, float(means[MADE]))))
