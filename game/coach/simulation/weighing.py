"""The way into the simulation. Importing this module compiles all of it, or loads it."""

from game.rules import Phase, View

from ..ranking import Ranking
from .bids import rank_calls, rank_trumps
from .cards import rank_cards


def weigh(view: View, seed: int) -> Ranking | None:
    """None when there is nothing to weigh: cards to pass, or no bid left to make."""
    if view.phase is Phase.AUCTION:
        return rank_calls(view, seed) if view.auction.bids else None
    if view.phase is Phase.TRUMP:
        return rank_trumps(view, seed)
    return rank_cards(view, seed) if view.phase is Phase.PLAY else None
