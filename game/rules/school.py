"""The school's own game under plain names, for code that is about no other."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from .cards import Card, Cards
from .house import SCHOOL, Rules
from .scores import BySide, Score, Tally, Unplayed
from .variants import SINGLE

SEATS = SINGLE.seats
HAND_SIZE = SINGLE.hand_size
COPIES = SINGLE.copies
DECK = SINGLE.deck
LAST_TRICK = SINGLE.last_trick
TRICK_POINTS = SCHOOL.trick_points
BID_STEP = SINGLE.ladder[0].step
MAXIMUM_BID = SINGLE.ladder[-1][-1]
MELD_POINTS = {kind: row[0] for kind, row in SINGLE.meld_table.items()}
DOUBLE_POINTS = {kind: row[1] for kind, row in SINGLE.meld_table.items() if len(row) > 1}

Pair = tuple[int, int]  # the bidders, then the defenders


def left_of(seat: int, steps: int = 1) -> int:
    return SINGLE.left_of(seat, steps)


def partner_of(seat: int) -> int:
    return (seat + 2) % 4


def team_of(seat: int) -> int:
    """0 for seats 0 and 2, 1 for seats 1 and 3."""
    return seat % 2


def seated(leader: int, cards: Sequence[Card]) -> tuple[tuple[int, Card], ...]:
    return SINGLE.seated(leader, cards)


def shuffled_hands(random: Random) -> tuple[Cards, ...]:
    return SINGLE.shuffled_hands(random)


def third_copy(cards: Iterable[Card]) -> Card | None:
    return SINGLE.extra_copy(cards)


def swap_for(team: int, pair: BySide) -> Pair:
    """Turn figures by team into a pair with `team` first, or back."""
    return pair[team], pair[1 - team]


@dataclass(frozen=True)
class Settlement:
    """A `Score` between two teams, told with the bidders first. It knows nothing of the moon."""

    bid: int
    bidders: Tally
    defenders: Tally
    conceded: bool = False

    @classmethod
    def of(cls, score: Score) -> "Settlement":
        (defending,) = score.defending_sides
        return cls(score.bid, score.bidders, score.tallies[defending], bool(score.unplayed))

    @property
    def made(self) -> bool:
        return self._score.made

    @property
    def scores(self) -> Pair:
        return swap_for(0, self._score.scores)

    @property
    def _score(self) -> Score:
        return Score(
            self.bid,
            0,
            (self.bidders, self.defenders),
            Unplayed.CONCEDED if self.conceded else None,
        )


def settle(bid: int, meld: Pair, trick_points: Pair, tricks: Pair) -> Settlement:
    return Settlement.of(SINGLE.settle(bid, 0, meld, trick_points, tricks))


def settle_concession(bid: int, meld: Pair) -> Settlement:
    return Settlement.of(SINGLE.settle_unplayed(bid, 0, meld))


def score_deal(
    bid: int, meld: BySide, trick_points: BySide, tricks: BySide, rules: Rules = SCHOOL
) -> BySide:
    """In any game, with the bidders first."""
    return rules.settle(bid, 0, meld, trick_points, tricks).scores


def game_winner(
    totals: BySide, bidding_team: int, rules: Rules = SCHOOL, made: bool = True
) -> int | None:
    """The team that has won after a deal, if any."""
    return rules.winner(totals, bidding_team, made)
