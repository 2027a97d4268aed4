"""Hands as people type them, in French or English. It refuses rather than guess."""

from .faults import Fault, Unreadable
from .reading import MAXIMUM_LENGTH, read_cards

__all__ = ["MAXIMUM_LENGTH", "Fault", "Unreadable", "read_cards"]
