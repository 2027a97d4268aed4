"""What the simulation found about each action, and the chance that the coach states."""

from dataclasses import dataclass
from math import exp
from typing import NamedTuple

from game.rules import DOUBLE, SINGLE, THREE, Phase, View

from .facts import Worth, nearest_ten

DEALS = 1000  # sampled for one decision
TIE = 0.5  # points, beyond the sample's own noise, that still count as no difference
NEAR = 5.0  # and as about as good


@dataclass(frozen=True)
class Option:
    """Points are those of the team's lead: its own score for the deal less the opponents'."""

    action: str
    loss: float  # behind the best option, with the game's result counted in
    error: float  # the standard error of `loss`
    cost: float  # as `loss`, in this deal's points alone
    chance: float  # that the contract is made
    worth: Worth | None = None

    @property
    def is_near_best(self) -> bool:
        return self.loss <= NEAR + 2 * self.error


@dataclass(frozen=True)
class Ranking:
    options: tuple[Option, ...]  # best first

    def __getitem__(self, action: str) -> Option:
        return next(option for option in self.options if option.action == action)

    @property
    def tied(self) -> tuple[str, ...]:
        return tuple(each.action for each in self.options if each.loss <= TIE + each.error)

    @property
    def near_best(self) -> tuple[str, ...]:
        return tuple(each.action for each in self.options if each.is_near_best)


def sample_size(view: View, deals: int) -> int:
    """Halved in double deck, where a deal takes longer and there are more cards to try."""
    return max(1, 2 * deals // view.variant.copies)


def rounded_cost(points: float) -> int:
    """A cost, no finer than the simulation can tell."""
    return max(0, nearest_ten(points))


Line = tuple[float, float]  # a slope and a shift on the log-odds
UNCHANGED = 1.0, 0.0


class Corrections(NamedTuple):
    before_play: Line
    bidders: Line
    defenders: Line


# Fitted in the arena. Real players stray from the play-outs, which flattens the odds, and the
# expert plays to make or break the contract, which tilts them its way. In double deck the results
# spread less than the play-outs do, which sharpens the odds.
CORRECTIONS = {
    SINGLE: Corrections(UNCHANGED, (0.8, 0.25), (0.9, -0.3)),
    DOUBLE: Corrections((1.5, 0.4), (1.4, 0.2), (1.1, -0.8)),
    THREE: Corrections((1.1, 0.6), (1.1, -0.2), (0.85, 0.1)),
}
# After a pass, the sampled hands underrate what the other seats have made of it.
BIDDER_AFTER_A_PASS = 0.85, -0.9
PARTNER_AFTER_A_PASS = 0.9, 1.0
DEFENDERS_AFTER_A_PASS = 0.75, 1.9


def _correction(view: View) -> Line:
    usual = CORRECTIONS[view.variant]
    if view.phase is not Phase.PLAY:
        return usual.before_play
    if view.side != view.bidding_side:
        return DEFENDERS_AFTER_A_PASS if view.rules.passing else usual.defenders
    if not view.rules.passing:
        return usual.bidders
    return BIDDER_AFTER_A_PASS if view.seat == view.bidder else PARTNER_AFTER_A_PASS


def stated_chance(view: View, share: float) -> float:
    slope, shift = _correction(view)
    made: float = share**slope * exp(shift)
    failed: float = (1 - share) ** slope
    return made / (made + failed)
