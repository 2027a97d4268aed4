"""The coach: computer players, hints and reviews. Importing it loads neither numba nor numpy."""

from .advice import Advice, Level
from .advising import advise, advise_now, is_ready, warm_up
from .knowledge import Knowledge, deduce
from .principles import Principle
from .solver import solve
from .valuing import HandValue, value_hand

__all__ = [
    "Advice",
    "HandValue",
    "Knowledge",
    "Level",
    "Principle",
    "advise",
    "advise_now",
    "deduce",
    "is_ready",
    "solve",
    "value_hand",
    "warm_up",
]
