"""The coach's sentences, addressed to the view's seat as "you"."""

from .facts import explain_knowledge
from .hints import explain_advice
from .judgements import explain_assessment, explain_moment, explain_praise

__all__ = [
    "explain_advice",
    "explain_assessment",
    "explain_knowledge",
    "explain_moment",
    "explain_praise",
]
