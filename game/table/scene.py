"""What lies on the felt, drawn from one seat's view alone.

Arrivals are timed in beats, which the style sheet turns into seconds at the learner's speed.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.rules import BySide, Call, Card, Cards, Phase, Suit, Trick, View, find_meld
from game.words.figures import points
from game.words.play import running_line, taken_by
from game.words.seats import seen_by

READING_BEATS = 4  # how long a finished trick stays


def among(shown: Iterable[Card], chosen: Iterable[Card]) -> list[bool]:
    """Whether each card shown is chosen. Twins count: one copy chosen stands for the first."""
    left, found = Counter(chosen), []
    for card in shown:
        found.append(left[card] > 0)
        left[card] -= 1
    return found


class Plate(NamedTuple):
    place: str
    name: object
    dealer: bool
    call: str
    beat: str
    has_contract: bool
    ask: str  # the number of its last call, if that can be asked about


class Laid(NamedTuple):
    card: Card
    place: str
    name: object
    beat: str  # empty for a card that was already there
    style: str
    led: bool
    ask: str  # its number among the cards played, for another player's card


class Held(NamedTuple):
    card: Card
    code: str
    place: str
    style: str


@dataclass
class Scene:
    view: View
    deciding: bool = True  # the seat may act now
    moving: bool = False
    guided: bool = False
    shows_meld: bool = True
    shows_last_trick: bool = True
    lit_in_hand: Cards = ()
    lit_plays: Collection[int] = ()  # by their numbers among the cards played
    refused: Card | None = None
    chosen: Cards = ()
    answer: str = ""  # one name for every button, in place of the table's own
    asks: bool = False
    key: str = ""  # in ids, so that focus stays only while nothing has moved
    totals: BySide | None = None  # the game's score, where it is not the view's

    def __post_init__(self) -> None:
        self.eyes, self._seats = seen_by(self.view), len(self.view.variant.seats)

    @property
    def status(self) -> dict[str, object]:
        view = self.view
        settled = view.phase is not Phase.AUCTION
        held = settled or view.auction.highest
        return {
            "totals": self.eyes.ours_first(
                [*zip(self.eyes.side_labels, map(points, self.totals or view.totals), strict=True)]
            ),
            "contract": points(view.contract) if held else "",
            "bidder": self.eyes.labels[view.bidder] if held else "",
            "settled": settled,
            "line": running_line(view) if self.shows_meld else "",
        }

    @cached_property
    def plates(self) -> list[Plate]:
        auction = self.view.auction
        last = {call.seat: call for call in auction.calls}
        numbers = {call.seat: str(number) for number, call in enumerate(auction.calls)}
        beats = {call.seat: str(beat) for beat, call in enumerate(self._new_calls, 1)}
        return [
            Plate(
                self.eyes.places[seat],
                self.eyes.labels[seat],
                seat == auction.dealer,
                _call_label(last.get(seat)),
                beats.get(seat, ""),
                auction.turn is None and seat == auction.bidder,
                numbers.get(seat, "") if self.asks else "",
            )
            for seat in self.eyes.clockwise
        ]

    @cached_property
    def finished(self) -> dict[str, object] | None:
        """The last trick: it stays until the next one needs the room."""
        if not (trick := self._last_trick):
            return None
        first = self._seats * (len(self.view.tricks) - 1)
        own = self._seats - 1 - self._after_own
        laid = [
            self._laid(seat, card, first + place, place - own)
            for place, (seat, card) in enumerate(trick.plays)
        ]
        best = laid[trick.winning_place]
        laid[trick.winning_place] = best._replace(style=f"{best.style} winning")
        return {
            "cards": laid,
            "winner": self.eyes.places[trick.winner],
            "taken_by": taken_by(trick.winner, self.view),
            "beat": str(self._after_own + 1),
            "leaves": str(self._after_own + READING_BEATS) if self.view.trick else "",
        }

    @cached_property
    def trick(self) -> list[Laid]:
        first = self._seats * len(self.view.tricks)
        return [
            self._laid(seat, card, first + place, self._cleared + place + 1)
            for place, (seat, card) in enumerate(self.view.plays)
        ]

    @cached_property
    def ready(self) -> str:
        """The beat at which everything has arrived. Taps wait for it, so a double tap is one."""
        if self.view.trick:
            return str(self._cleared + len(self.view.trick) + 1)
        return str((self._after_own if self._last_trick else len(self._new_calls)) + 1)

    @cached_property
    def hand(self) -> list[Held]:
        legal = self.view.legal_cards if self.guided and self.deciding else ()
        lit = among(self.view.hand, self.lit_in_hand)

        def style(place: int, card: Card) -> str:
            if card == self.refused:
                return "refused"
            if legal and card not in legal:
                return "dim"
            return "lit" if lit[place] else ""

        return [
            Held(card, str(card), str(n), style(n, card)) for n, card in enumerate(self.view.hand)
        ]

    @property
    def ticked(self) -> list[tuple[Held, bool]]:
        """The hand with the cards chosen to pass."""
        return list(zip(self.hand, among(self.view.hand, self.chosen), strict=True))

    @property
    def bids(self) -> Sequence[int]:
        return self.view.auction.bids[:3]

    @property
    def trumps(self) -> list[tuple[Suit, int]]:
        """Each suit, with the meld that the hand would have under it."""
        return [(suit, find_meld(self.view.hand, suit, self.view.rules).total) for suit in Suit]

    @cached_property
    def _last_trick(self) -> Trick | None:
        view = self.view
        shown = self.shows_last_trick and (self.moving or not view.trick)
        return view.tricks[-1] if view.tricks and shown else None

    @cached_property
    def _after_own(self) -> int:
        """How many cards of the last trick came after this seat's."""
        return (self.view.tricks[-1].leader - self.view.seat - 1) % self._seats

    @property
    def _cleared(self) -> int:
        return self._after_own + READING_BEATS if self._last_trick else 0

    @cached_property
    def _new_calls(self) -> tuple[Call, ...]:
        """The calls since this seat spoke, while the auction is what moved."""
        if self.view.trick or self.view.tricks or self.view.trump:
            return ()
        return self.view.auction.calls_since(self.view.seat)

    def _laid(self, seat: int, card: Card, number: int, beat: int) -> Laid:
        return Laid(
            card,
            self.eyes.places[seat],
            self.eyes.labels[seat],
            beat=str(beat) if beat >= 0 else "",
            style="lit" if number in self.lit_plays else "",
            led=number % self._seats == 0,
            ask=str(number) if self.asks and seat != self.view.seat else "",
        )


def _call_label(call: Call | None) -> str:
    if call is None:
        return ""
    return points(call.bid) if call.bid else _("Pass")
