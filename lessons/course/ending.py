"""The last few tricks of a deal, played between the learner and the computer."""

from dataclasses import dataclass, replace
from functools import lru_cache

from game.coach import advise
from game.rules import (
    DECK,
    LAST_TRICK,
    PASS,
    SEATS,
    Auction,
    Card,
    Cards,
    Meld,
    Phase,
    Rules,
    Suit,
    Trick,
    View,
    card_points,
    left_of,
    legal_plays,
    parse_card,
    team_of,
    trick_winner,
    without,
)
from game.words.seats import LEARNER


@dataclass(frozen=True)
class Ending:
    hands: tuple[Cards, ...]
    trump: Suit
    bidder: int
    rules: Rules
    leader: int
    trick: Cards = ()
    tricks: tuple[Trick, ...] = ()

    @property
    def turn(self) -> int:
        return left_of(self.leader, len(self.trick))

    @property
    def over(self) -> bool:
        return not any(self.hands)

    @property
    def allowed(self) -> Cards:
        return legal_plays(self.hands[self.turn], self.trick, self.trump, self.rules)

    @property
    def trick_values(self) -> list[int]:
        values = [card_points(trick.cards, self.rules) for trick in self.tricks]
        if self.over:
            values[-1] += LAST_TRICK
        return values

    @property
    def taken(self) -> int:
        """By the learner's team, so far."""
        valued = zip(self.tricks, self.trick_values, strict=True)
        return sum(value for trick, value in valued if team_of(trick.winner) == team_of(LEARNER))

    def after(self, card: Card) -> "Ending":
        """Play the learner's legal card, then the computer's until it is the learner's turn."""
        ending = self._play(card)
        while not ending.over and ending.turn != LEARNER:
            ending = ending._play(parse_card(str(advise(ending._view()).action)))
        return ending

    def _play(self, card: Card) -> "Ending":
        seat, cards = self.turn, (*self.trick, card)
        hands = (*self.hands[:seat], without(self.hands[seat], [card]), *self.hands[seat + 1 :])
        if len(cards) < len(SEATS):
            return replace(self, hands=hands, trick=cards)
        winner = left_of(self.leader, trick_winner(cards, self.trump))
        tricks = (*self.tricks, Trick(self.leader, cards, winner))
        return replace(self, hands=hands, leader=winner, trick=(), tricks=tricks)

    def _view(self) -> View:
        auction = Auction(self.bidder, self.rules)
        while auction.turn is not None:
            auction = auction.after(PASS)
        # The earlier cards went one by one: the computer knows that they are gone, and no more.
        seen = [*self.hands, self.trick, *(trick.cards for trick in self.tricks)]
        gone = without(DECK, (card for cards in seen for card in cards))
        earlier = (Trick(self.leader, (card,), self.leader) for card in gone)
        return View(
            seat=self.turn,
            hand=self.hands[self.turn],
            rules=self.rules,
            totals=(0, 0),
            phase=Phase.PLAY,
            turn=self.turn,
            auction=auction,
            trump=self.trump,
            passes=(),
            melds=(Meld(()),) * len(SEATS),
            tricks=(*earlier, *self.tricks),
            trick=self.trick,
        )


@lru_cache(maxsize=4096)
def best_line(ending: Ending) -> tuple[int, Cards]:
    """The most that the learner's team can take against the computer, and the cards that do it."""
    if ending.over:
        return ending.taken, ()
    lines = [(card, *best_line(ending.after(card))) for card in ending.allowed]
    card, taken, rest = max(lines, key=lambda line: line[1])
    return taken, (card, *rest)
