"""What the simulation found about each action open to a seat."""

from dataclasses import dataclass

from .facts import Worth, in_tens

TIE = 1.0  # points, beyond the sample's own noise, that still count as no difference
NEAR = 5.0  # and as a close call


@dataclass(frozen=True)
class Option:
    """Points are those of the team's lead: its own score for the deal less the opponents'."""

    action: str
    loss: float  # behind the best option, with the game's result counted in
    error: float  # the standard error of `loss`
    cost: float  # as `loss`, in this deal's points alone
    chance: float  # that the contract is made
    worth: Worth | None = None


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
        return tuple(each.action for each in self.options if each.loss <= NEAR + 2 * each.error)


def about(points: float) -> int:
    """A cost, no finer than the simulation can tell."""
    return max(0, in_tens(points))
