"""Cards as small integers and hands as bit masks, for compiled code.

A card is `8 * suit + rank`, so each suit is one byte of a 32-bit set of cards. A hand is two such
sets in one integer: the cards held at least once, and 32 bits higher those held twice.
"""

from collections.abc import Iterable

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


def encode_hand(cards: Iterable[Card]) -> int:
    hand = 0
    for card in cards:
        bit = 1 << CARD_CODES[card]
        if hand >> CODES & bit:
            raise ValueError(f"a hand holds at most two copies here, and this is a third {card}")
        hand |= bit << CODES if hand & bit else bit
    return hand


def decode(hand: int) -> Cards:
    return tuple(
        card for card in FACES for layer in (0, CODES) if hand >> layer + CARD_CODES[card] & 1
    )
