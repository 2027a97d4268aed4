"""The exact open-cards solver. Importing it loads neither numba nor numpy."""

from .positions import CardValues, card_values, solve

__all__ = ["CardValues", "card_values", "solve"]
