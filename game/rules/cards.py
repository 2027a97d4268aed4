"""Cards, and the strict notation for them."""

from collections.abc import Iterable
from enum import IntEnum, StrEnum
from typing import NamedTuple


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"


class Rank(IntEnum):
    """Ranks compare by strength: the ten outranks the king."""

    NINE = 0
    JACK = 1
    QUEEN = 2
    KING = 3
    TEN = 4
    ACE = 5

    @property
    def letter(self) -> str:
        return "9JQKTA"[self]


class Card(NamedTuple):
    rank: Rank
    suit: Suit

    def __str__(self) -> str:
        return _CODES[self]

    def __repr__(self) -> str:
        return f"<Card {self}>"


Cards = tuple[Card, ...]

# Black and red suits alternate, so that neighbours in a sorted hand are easy to tell apart.
FACES: Cards = tuple(Card(rank, Suit(suit)) for suit in "SHCD" for rank in reversed(Rank))

_CODES = {card: card.rank.letter + card.suit for card in FACES}
_BY_CODE = {code: card for card, code in _CODES.items()}
_PLACES = {card: place for place, card in enumerate(FACES)}


def parse_card(text: str) -> Card:
    """Read one card in strict notation: rank (A T K Q J 9), then suit (S H D C)."""
    try:
        return _BY_CODE[text]
    except KeyError:
        raise ValueError(f"{text!r} is not a card: write a rank and a suit, as in TS") from None


def parse_cards(text: str) -> Cards:
    return tuple(map(parse_card, text.split()))


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(_CODES.__getitem__, cards))


def sort_cards(cards: Iterable[Card]) -> Cards:
    """By suit, strongest first, as a player holds them."""
    return tuple(sorted(cards, key=_PLACES.__getitem__))


def without(cards: Iterable[Card], removed: Iterable[Card]) -> Cards:
    """`cards` less one copy for each of `removed`; ValueError if one is missing."""
    left = list(cards)
    for card in removed:
        left.remove(card)
    return tuple(left)
