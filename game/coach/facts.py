"""Statements that hold from one seat's view. Tricks are numbered from 1, as people count them."""

from dataclasses import dataclass
from enum import StrEnum

from game.rules import (
    BID_STEP,
    Card,
    Cards,
    MeldKind,
    Rank,
    Suit,
)


class Cause(StrEnum):
    TRUMPED = "trumped"  # played a trump when the suit was led
    DISCARDED = "discarded"  # played another side suit when the suit was led
    DID_NOT_TRUMP = "did_not_trump"
    MELDED = "melded"
    PASSED = "passed"
    COUNTED = "counted"  # follows from where the other cards are


@dataclass(frozen=True)
class Void:
    """`seat` has no card of `suit`."""

    seat: int
    suit: Suit
    cause: Cause
    trick: int | None = None


@dataclass(frozen=True)
class Ceiling:
    """`seat` did not beat `card`, so holds nothing above it in its suit."""

    seat: int
    card: Card
    trick: int


@dataclass(frozen=True)
class Holds:
    """`seat` still holds `cards`."""

    seat: int
    cards: Cards
    cause: Cause


@dataclass(frozen=True)
class Above:
    """`higher` are the different cards that outrank `card` in its suit and are in other hands."""

    card: Card
    higher: Cards


@dataclass(frozen=True)
class Winning:
    """The `card` of `seat` is the best in the trick so far."""

    seat: int
    card: Card


@dataclass(frozen=True)
class Worth:
    """What a hand should bring its team as the bidder's. Only `meld` is certain."""

    trump: Suit
    meld: int
    partner: int  # the partner's meld, and what passing adds
    tricks: int

    @property
    def total(self) -> int:
        return self.meld + self.partner + self.tricks


@dataclass(frozen=True)
class Breaks:
    """The pass takes combinations of these `kinds`, and `points`, out of the hand."""

    kinds: tuple[MeldKind, ...]
    points: int
    for_bidder: bool  # to give trumps or aces; otherwise for lack of spare cards


@dataclass(frozen=True)
class Needs:
    """The bidders still need this many trick points."""

    points: int


Fact = Void | Ceiling | Holds | Above | Winning | Worth | Breaks | Needs


def nearest_ten(points: float) -> int:
    """An estimate, as round as a bid."""
    return BID_STEP * round(points / BID_STEP)


@dataclass(frozen=True)
class Knowledge:
    out: Cards  # in the three other hands
    known: tuple[Holds, ...] = ()
    voids: tuple[Void, ...] = ()
    ceilings: tuple[Ceiling, ...] = ()


def helps_bidder(card: Card, trump: Suit | None) -> bool:
    return card.suit == trump or card.rank is Rank.ACE
