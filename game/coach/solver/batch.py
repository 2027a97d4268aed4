"""Solve positions given as numbers. Importing this module compiles the search, or loads it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.rules import SCHOOL, Card, Rules, Suit

from ..encoding import CARD_CODES, CODES, words
from .root import value_deals
from .workspace import borrow

NOT_LEGAL = -1


class DealValues(NamedTuple):
    points: NDArray[np.int64]  # a row for each deal solved, a column for each card code
    nodes: int


def solve_deals(
    deals: ArrayLike,
    trump: Suit,
    leader: int,
    trick: Sequence[Card] = (),
    rules: Rules = SCHOOL,
    budget: int | None = None,
) -> DealValues:
    """`card_values` for many deals, each a row of four hands by seat, encoded or as words.

    The deals are solved in order until they have used `budget` nodes between them, so there may
    be fewer rows than deals. A card that cannot be played has the value NOT_LEGAL.
    """
    return _run(deals, trump, leader, trick, rules, budget, each_card=True)


def solve_lead(deal: Sequence[int], trump: Suit, leader: int, rules: Rules) -> int:
    """The value of the best lead alone, which is far less work than that of every lead."""
    return int(_run([deal], trump, leader, (), rules, None, each_card=False).points.max())


def _run(
    deals: ArrayLike,
    trump: Suit,
    leader: int,
    trick: Sequence[Card],
    rules: Rules,
    budget: int | None,
    each_card: bool,
) -> DealValues:
    if not (isinstance(deals, np.ndarray) and deals.ndim == 3):
        encoded = np.array(deals, object).flat
        deals = np.array([words(int(hand)) for hand in encoded], np.int64).reshape(-1, 4, 2)
    hands = deals.take([(leader + place) % 4 for place in range(4)], axis=1)
    played = np.array([CARD_CODES[card] for card in trick], np.int64)
    points = np.full((len(hands), CODES), NOT_LEGAL, np.int64)
    with borrow(trump, rules, budget) as work:
        solved = value_deals(work, hands, played, each_card, points)
        return DealValues(points[:solved], int(work["nodes"]))
