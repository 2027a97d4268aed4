"""Counters, a deal's score and the end of the game. Pairs give the bidders first unless told."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from .cards import HAND_SIZE, Card, Rank
from .house import SCHOOL, Rules
from .tricks import Trick

LAST_TRICK = 10
TRICK_POINTS = 250

Pair = tuple[int, int]

_COUNTERS = {
    name: dict(zip(reversed(Rank), values, strict=True))
    for name, values in {
        "simple": (10, 10, 10, 0, 0, 0),
        "classic": (11, 10, 4, 3, 2, 0),
        "fives": (10, 10, 5, 5, 0, 0),
    }.items()
}


def counter_values(rules: Rules = SCHOOL) -> Mapping[Rank, int]:
    """What a card of each rank is worth once taken, ace first."""
    return _COUNTERS[rules.counters]


def card_points(cards: Iterable[Card], rules: Rules = SCHOOL) -> int:
    values = _COUNTERS[rules.counters]
    return sum([values[card.rank] for card in cards])


def points_taken(tricks: Sequence[Trick], rules: Rules = SCHOOL) -> Pair:
    """Trick points so far for (seats 0 and 2, seats 1 and 3), with the last trick's bonus."""
    points = [0, 0]
    for trick in tricks:
        points[trick.winner % 2] += card_points(trick.cards, rules)
    if len(tricks) == HAND_SIZE:
        points[tricks[-1].winner % 2] += LAST_TRICK
    return points[0], points[1]


@dataclass(frozen=True)
class Tally:
    """One team's column on the score sheet."""

    meld: int
    trick_points: int
    keeps_meld: bool

    @property
    def total(self) -> int:
        return self.trick_points + (self.meld if self.keeps_meld else 0)


@dataclass(frozen=True)
class Settlement:
    """A deal's score, with everything needed to explain it."""

    bid: int
    bidders: Tally
    defenders: Tally
    conceded: bool = False

    @property
    def made(self) -> bool:
        return not self.conceded and self.bidders.total >= self.bid

    @property
    def scores(self) -> Pair:
        return self.bidders.total if self.made else -self.bid, self.defenders.total


def settle(bid: int, meld: Pair, trick_points: Pair, tricks: Pair) -> Settlement:
    bidders, defenders = (
        Tally(meld[side], trick_points[side], tricks[side] > 0) for side in (0, 1)
    )
    return Settlement(bid, bidders, defenders)


def settle_concession(bid: int, meld: Pair) -> Settlement:
    """The bidder throws the hand in: no trick is played, and the defenders keep their meld."""
    return Settlement(bid, Tally(meld[0], 0, False), Tally(meld[1], 0, True), conceded=True)


def score_deal(
    bid: int, meld: Pair, trick_points: Pair, tricks: Pair, rules: Rules = SCHOOL
) -> Pair:
    """Both teams' scores. No house rule changes this sum: they act on the figures given."""
    return settle(bid, meld, trick_points, tricks).scores


def swap_for(team: int, pair: Pair) -> Pair:
    """Turn a pair by team into one with `team` first, or back."""
    return (pair[1], pair[0]) if team else pair


def game_winner(totals: Pair, bidding_team: int, rules: Rules = SCHOOL) -> int | None:
    """The team that has won after a deal, if any. `totals` are by team."""
    for team in (bidding_team, 1 - bidding_team):
        if totals[team] >= rules.target:
            return team
    return None
