"""Cards as small integers and hands as bit masks, for compiled code.

A card is `8 * suit + rank`, so each suit is one byte of a 32-bit set of cards. A hand is a stack of
such sets in one integer: the cards held at least once, 32 bits higher those held twice, and so on
up to four. Compiled code has that integer as two words: see `masks`.
"""

from collections.abc import Iterable, Sequence

from game.rules import FACES, Card, Cards, Suit

CODES = 32
SUIT_CODES = {suit: code for code, suit in enumerate(Suit)}
CARD_CODES = {card: 8 * SUIT_CODES[card.suit] + card.rank for card in FACES}
CARDS_BY_CODE = {code: card for card, code in CARD_CODES.items()}

NO_CARD = -1
ONE_SUIT = 0x3F
EACH_SUIT = 0x01010101
ALL_CARDS = ONE_SUIT * EACH_SUIT
SUIT_CARDS = {card.suit: ONE_SUIT << 8 * SUIT_CODES[card.suit] for card in FACES}


EACH_COPY = sum(1 << CODES * copy for copy in range(4))
WORD = (1 << 64) - 1


def encode_hand(cards: Iterable[Card]) -> int:
    hand = 0
    for card in cards:
        code = CARD_CODES[card]
        hand |= 1 << code | (hand & EACH_COPY << code) << CODES
    if hand >> 4 * CODES:
        raise ValueError("a hand holds at most four copies of a card")
    return hand


def decode(hand: int) -> Cards:
    return tuple(
        card for card in FACES for _ in range((hand & EACH_COPY << CARD_CODES[card]).bit_count())
    )


def minus(hand: int, other: int) -> int:
    """`hand` less a copy for each that `other` holds. A single card is the hand `1 << card`."""
    while other:
        columns, other = (other & ALL_CARDS) * EACH_COPY, other >> CODES
        hand = hand & ~columns | hand >> CODES & columns
    return hand


def words(hand: int) -> tuple[int, int]:
    return hand & WORD, hand >> 64


def stacked(hand: Sequence[int]) -> int:
    """The reverse of `words`."""
    return int(hand[0]) | int(hand[1]) << 64
