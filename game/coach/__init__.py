"""The coach: computer players, hints and reviews. Importing it loads neither numba nor numpy."""

from .advice import Advice, Level
from .advising import advise, advise_now, near_best
from .assessing import Assessment, Grade, assess
from .knowledge import Knowledge, deduce
from .principles import Principle
from .readiness import is_ready, warm_up
from .review import Moment, Review, review_deal
from .review_text import parse_review, write_review
from .solver import solve
from .valuing import HandValue, value_hand

__all__ = [
    "Advice",
    "Assessment",
    "Grade",
    "HandValue",
    "Knowledge",
    "Level",
    "Moment",
    "Principle",
    "Review",
    "advise",
    "advise_now",
    "assess",
    "deduce",
    "is_ready",
    "near_best",
    "parse_review",
    "review_deal",
    "solve",
    "value_hand",
    "warm_up",
    "write_review",
]
