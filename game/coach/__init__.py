"""The coach: computer players, hints and reviews."""

from .solver import solve

__all__ = ["solve"]
