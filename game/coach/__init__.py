"""The coach: computer players, hints and reviews. Importing it loads neither numba nor numpy."""

from .advice import Advice, Assessment, Grade, Level, Moment, Review
from .bidding import read_calls
from .facts import Knowledge
from .flaws import criticise
from .knowledge import deduce
from .players import advise, advise_now, assess, choose, near_best
from .principles import Principle
from .review import review_deal
from .review_text import parse_review, write_review
from .solver import solve
from .valuing import HandValue, value_hand
from .warming import is_ready, warm_up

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
    "choose",
    "criticise",
    "deduce",
    "is_ready",
    "near_best",
    "parse_review",
    "read_calls",
    "review_deal",
    "solve",
    "value_hand",
    "warm_up",
    "write_review",
]
