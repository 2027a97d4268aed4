"""Elo's ratings, for puzzles and for those who solve them."""

from collections.abc import Mapping

START = 1000
LOWEST, HIGHEST = 400, 2200
AIM = 100  # below the learner's rating, so that about two puzzles in three are solved


def chance(solver: float, puzzle: float) -> float:
    return float(1 / (1 + 10 ** ((puzzle - solver) / 400)))


def moved(rating: int, earlier_tries: int, puzzle: int, solved: bool) -> int:
    """After a first try. It moves far at first, and ever less, but always by a point or more."""
    change = max(24, 1000 / (earlier_tries + 6)) * (solved - chance(rating, puzzle))
    return max(LOWEST, rating + (round(change) or (1 if solved else -1)))


def fitted(solved_by: Mapping[int, float]) -> int:
    """The rating at which solvers of these ratings would do as well, in all, as they did."""
    total = sum(solved_by.values())
    return min(
        range(LOWEST, HIGHEST + 1, 10),
        key=lambda rating: abs(sum(chance(solver, rating) for solver in solved_by) - total),
    )
