"""Who takes a trick, what it is worth, and the verdict on any card played to it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .cards import Card, Cards, Rank, Suit
from .house import COUNTERS, SCHOOL, Rules
from .scores import BySide


class Reason(StrEnum):
    LEADS = "leads"
    BEATS = "beats"
    CANNOT_BEAT = "cannot_beat"
    FOLLOWS = "follows"
    FOLLOWS_TRUMPED = "follows_trumped"
    TRUMPS = "trumps"
    OVERTRUMPS = "overtrumps"
    UNDERTRUMPS = "undertrumps"
    DISCARDS = "discards"
    MUST_FOLLOW = "must_follow"
    MUST_BEAT = "must_beat"
    MUST_TRUMP = "must_trump"
    MUST_OVERTRUMP = "must_overtrump"
    NOT_IN_HAND = "not_in_hand"
    MUST_LEAD_TRUMP = "must_lead_trump"


@dataclass(frozen=True)
class Verdict:
    """Why `card` may or may not be played, with the cards that matter."""

    card: Card
    reason: Reason
    duty: Reason  # the reason that the allowed cards get
    allowed: Cards
    led: Card | None
    best: Card | None  # the card to beat, before `card` is played
    trump: Suit
    trump_first: bool = False  # a first lead, which this table wants in trump

    @property
    def legal(self) -> bool:
        return self.reason is self.duty


class Trick(NamedTuple):
    """A finished trick."""

    leader: int
    cards: Cards
    winner: int

    @property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        seats = len(self.cards)
        return tuple(((self.leader + n) % seats, card) for n, card in enumerate(self.cards))

    @property
    def winning_place(self) -> int:
        """The index of the card that took it."""
        return (self.winner - self.leader) % len(self.cards)


def counter_values(rules: Rules = SCHOOL) -> Mapping[Rank, int]:
    """What a card of each rank is worth once taken, ace first."""
    return COUNTERS[rules.counters]


def card_points(cards: Iterable[Card], rules: Rules = SCHOOL) -> int:
    values = COUNTERS[rules.counters]
    return sum([values[card.rank] for card in cards])


def points_taken(tricks: Sequence[Trick], rules: Rules = SCHOOL, earlier: int = 0) -> BySide:
    """Trick points so far, with the last trick's bonus. `earlier` tricks came before these."""
    variant = rules.variant
    points = [0] * len(variant.sides)
    for trick in tricks:
        points[variant.side_of(trick.winner)] += card_points(trick.cards, rules)
    if tricks and earlier + len(tricks) == variant.hand_size:
        points[variant.side_of(tricks[-1].winner)] += variant.last_trick
    return tuple(points)


def tops(card: Card, best: Card, trump: Suit) -> bool:
    """Whether `card` takes the trick from `best`. An equal card does not top its twin."""
    return card.rank > best.rank if card.suit == best.suit else card.suit == trump


def trick_winner(trick: Sequence[Card], trump: Suit) -> int:
    """The index of the card that takes the trick, or is taking it so far."""
    if not trick:
        raise ValueError("an empty trick has no winner")
    winner = 0
    for place in range(1, len(trick)):
        if tops(trick[place], trick[winner], trump):
            winner = place
    return winner


def _trump_first(hand: Sequence[Card], rules: Rules) -> bool:
    """Only the first lead is made from a full hand."""
    return rules.first_lead == "trump" and len(hand) == rules.variant.hand_size


def _duty(
    hand: Sequence[Card], trick: Sequence[Card], trump: Suit, rules: Rules
) -> tuple[Reason, Sequence[Card]]:
    if not trick:
        trumps = [card for card in hand if card.suit == trump] if _trump_first(hand, rules) else []
        return Reason.LEADS, trumps or hand
    led, best = trick[0].suit, trick[trick_winner(trick, trump)]
    if following := [card for card in hand if card.suit == led]:
        if best.suit != led:
            return Reason.FOLLOWS_TRUMPED, following
        if rules.must_beat == "trump" and led != trump:
            return Reason.FOLLOWS, following
        higher = [card for card in following if card.rank > best.rank]
        return (Reason.BEATS, higher) if higher else (Reason.CANNOT_BEAT, following)
    if trumps := [card for card in hand if card.suit == trump]:
        if best.suit != trump:
            return Reason.TRUMPS, trumps
        higher = [card for card in trumps if card.rank > best.rank]
        return (Reason.OVERTRUMPS, higher) if higher else (Reason.UNDERTRUMPS, trumps)
    return Reason.DISCARDS, hand


def legal_plays(
    hand: Sequence[Card], trick: Sequence[Card], trump: Suit, rules: Rules = SCHOOL
) -> Cards:
    """The cards that may be played, in the hand's order, twins included."""
    return tuple(_duty(hand, trick, trump, rules)[1])


def judge_play(
    card: Card, hand: Sequence[Card], trick: Sequence[Card], trump: Suit, rules: Rules = SCHOOL
) -> Verdict:
    duty, allowed = _duty(hand, trick, trump, rules)
    if card in allowed:
        reason = duty
    elif card not in hand:
        reason = Reason.NOT_IN_HAND
    elif not trick:
        reason = Reason.MUST_LEAD_TRUMP
    elif allowed[0].suit == trick[0].suit:
        reason = Reason.MUST_BEAT if card.suit == trick[0].suit else Reason.MUST_FOLLOW
    else:
        reason = Reason.MUST_OVERTRUMP if card.suit == trump else Reason.MUST_TRUMP
    led, best = (trick[0], trick[trick_winner(trick, trump)]) if trick else (None, None)
    first = not trick and _trump_first(hand, rules) and allowed[0].suit == trump
    return Verdict(card, reason, duty, tuple(allowed), led, best, Suit(trump), first)
