"""What one seat may know of a deal."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .auction import Auction
from .cards import SEATS, Card, Cards, Suit, team_of
from .house import Rules
from .meld import Meld
from .scoring import Pair, points_taken
from .tricks import Trick, legal_plays, seated

CONCEDE = "concede"


class Phase(StrEnum):
    AUCTION = "auction"
    TRUMP = "trump"
    PASS = "pass"
    PLAY = "play"
    DONE = "done"


class Passed(NamedTuple):
    giver: int
    cards: Cards


@dataclass(frozen=True)
class View:
    """All that a computer player, a hint or a page in mid-deal is given."""

    seat: int
    hand: Cards
    rules: Rules
    totals: Pair  # the game's score by team, before this deal
    phase: Phase
    turn: int | None
    auction: Auction
    trump: Suit | None
    passes: tuple[Passed, ...]  # empty for the defenders
    melds: tuple[Meld, ...]  # by seat; empty until meld is shown
    tricks: tuple[Trick, ...]
    trick: Cards  # the cards in the trick under way

    @property
    def bidder(self) -> int:
        return self.auction.bidder

    @property
    def contract(self) -> int:
        return self.auction.contract

    @property
    def leader(self) -> int:
        """Who leads the trick under way."""
        return self.tricks[-1].winner if self.tricks else self.bidder

    @property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """The trick under way, each card with its seat."""
        return seated(self.leader, self.trick)

    @property
    def team_meld(self) -> Pair:
        totals = [meld.total for meld in self.melds] or [0 for _ in SEATS]
        return totals[0] + totals[2], totals[1] + totals[3]

    @property
    def trick_points(self) -> Pair:
        return points_taken(self.tricks, self.rules)

    @property
    def tricks_taken(self) -> Pair:
        odd = sum(team_of(trick.winner) for trick in self.tricks)
        return len(self.tricks) - odd, odd

    @property
    def needed(self) -> int:
        """Trick points that the bidders still need. At 0 they may still need a trick."""
        team = team_of(self.bidder)
        return max(0, self.contract - self.team_meld[team] - self.trick_points[team])

    @property
    def may_concede(self) -> bool:
        first_lead = self.phase is Phase.PLAY and not self.tricks and not self.trick
        return self.rules.throw_in and first_lead and self.turn == self.seat

    def cards_among(self, *actions: str) -> Cards:
        """The actions that are cards this seat may play now."""
        return tuple(card for card in self.legal_cards if str(card) in actions)

    @property
    def legal_cards(self) -> Cards:
        """The different cards that this seat may play now."""
        if self.phase is not Phase.PLAY or self.turn != self.seat or self.trump is None:
            return ()
        return tuple(dict.fromkeys(legal_plays(self.hand, self.trick, self.trump, self.rules)))
