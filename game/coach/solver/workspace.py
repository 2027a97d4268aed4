"""The memory that a search works in: its rules, its node count and its table."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from math import gcd
from queue import LifoQueue
from typing import Any

import numpy as np
from numba import from_dtype

from game.rules import LAST_TRICK, Rank, Rules, Suit, counter_values

from .encoding import CODES, EACH_SUIT, SUIT_CODES

TABLE_BITS = 19
WORKSPACES = 4

# numba passes a record as one pointer, where each array would cost seven arguments.
LAYOUT = np.dtype(
    [
        ("trumps", np.int64),  # the set of trump cards
        ("must_beat", np.int64),  # the cards that must be played if they top the best card
        ("same_value", np.int64),  # the cards that are worth as much as the rank below
        ("unit", np.int64),  # points are counted in the largest unit that divides them all
        ("last_trick", np.int64),
        ("values", np.int64, CODES),
        ("nodes", np.int64),
        ("budget", np.int64),
        ("slot_mask", np.int64),
        ("table", np.int64, 2 << TABLE_BITS),
    ],
    align=True,
)
WORKSPACE = from_dtype(LAYOUT)
Workspace = Any  # a record of LAYOUT

# The system gives these pages only as they are touched, and the last one used is lent first.
_idle: LifoQueue[Workspace] = LifoQueue()
for _ in range(WORKSPACES):
    _idle.put(np.zeros(1, LAYOUT)[0])


@contextmanager
def borrow(trump: Suit, rules: Rules, budget: int | None) -> Iterator[Workspace]:
    """A workspace for this thread alone. Waits for one if all are in use."""
    work = _idle.get()
    try:
        trumps = 0x3F << 8 * SUIT_CODES[trump]
        work["trumps"] = trumps
        work["must_beat"] = -1 if rules.must_beat == "always" else trumps
        work["unit"], work["values"], work["same_value"] = _points(rules)
        work["last_trick"] = LAST_TRICK // work["unit"]
        work["nodes"] = 0
        work["budget"] = 1 << 62 if budget is None else min(budget, 1 << 62)
        yield work
    finally:
        _idle.put(work)


@cache
def _points(rules: Rules) -> tuple[int, list[int], int]:
    values = [counter_values(rules)[rank] for rank in Rank]
    unit = gcd(LAST_TRICK, *values)
    same = sum(1 << rank for rank in range(1, len(Rank)) if values[rank] == values[rank - 1])
    return unit, [value // unit for value in (*values, 0, 0)] * len(Suit), same * EACH_SUIT
