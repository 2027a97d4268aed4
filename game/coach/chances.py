"""From the share of simulated deals that made the contract to the chance that the coach states."""

from math import exp

from game.rules import Phase, View, team_of

# (slope, shift) on the log-odds, fitted in the arena. Real players stray from the play-outs, which
# flattens the odds, and the expert plays to make or break the contract, which tilts them its way.
BIDDERS = 0.8, 0.25
DEFENDERS = 0.9, -0.3


def stated_chance(view: View, share: float) -> float:
    if view.phase is not Phase.PLAY:  # bids and trump need no correction
        return share
    slope, shift = BIDDERS if team_of(view.seat) == team_of(view.bidder) else DEFENDERS
    made: float = share**slope * exp(shift)
    failed: float = (1 - share) ** slope
    return made / (made + failed)
