"""Sets of cards (32 bits) and hands (two such sets: held once or more, and held twice)."""

from game.rules import Rank

from ..solver.encoding import ALL_CARDS, CODES, EACH_SUIT, ONE_SUIT

ACES = EACH_SUIT << Rank.ACE
TENS = EACH_SUIT << Rank.TEN
KINGS = EACH_SUIT << Rank.KING
QUEENS = EACH_SUIT << Rank.QUEEN
NINES = EACH_SUIT << Rank.NINE
HIGH_CARDS = ACES | TENS | KINGS
LOW_CARDS = ALL_CARDS & ~HIGH_CARDS
WHOLE_DECK = ALL_CARDS | ALL_CARDS << CODES


def count(bits: int) -> int:
    return bits.bit_count()


def lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def highest(bits: int) -> int:
    return bits.bit_length() - 1


def suit_of(card: int) -> int:
    """The set of the six cards of this card's suit."""
    return ONE_SUIT << (card & 24)


def suits_of(cards: int) -> int:
    """The set of all cards that share a suit with one of these."""
    return (cards + ALL_CARDS >> 6 & EACH_SUIT) * ONE_SUIT


def held(hand: int, cards: int) -> int:
    """How many of these cards the hand holds, twins included."""
    return count(hand & (cards | cards << CODES))


def minus(hand: int, other: int) -> int:
    """`hand` less a copy for each that `other` holds. A single card is the hand `1 << card`."""
    twice = hand >> CODES
    once = hand & ~other & ALL_CARDS | twice & ~(other >> CODES)
    return once | (twice & ~other) << CODES


def plus(hand: int, other: int) -> int:
    return hand | other | (hand & other & ALL_CARDS) << CODES


def _ranks(cards: int) -> int:
    return (cards | cards >> 8 | cards >> 16 | cards >> 24) & ONE_SUIT


def weakest(cards: int) -> int:
    """Those of the lowest rank, whatever their suit."""
    ranks = _ranks(cards)
    return cards & EACH_SUIT * (ranks & -ranks)


def strongest(cards: int) -> int:
    return cards & EACH_SUIT << highest(_ranks(cards) | 1)


def unbeaten(cards: int) -> int:
    """The set of all cards that none of these outranks in their own suit."""
    below = cards >> 1 & 0x1F1F1F1F
    below |= below >> 1 & 0x1F1F1F1F
    below |= below >> 2 & 0x0F0F0F0F
    below |= below >> 4 & 0x03030303
    return ALL_CARDS & ~below


def topping(best: int, trumps: int) -> int:
    """The set of cards that would take the trick from `best`."""
    higher = suit_of(best) & -2 << best
    return higher if trumps >> best & 1 else higher | trumps


def by_length(cards: int, hand: int, sign: int) -> int:
    """Those of `cards` in the suit where `hand` is longest (sign 1) or shortest (sign -1)."""
    chosen, record = 0, -99
    for first in range(0, CODES, 8):
        suit = ONE_SUIT << first
        if cards & suit and sign * held(hand, suit) > record:
            chosen, record = cards & suit, sign * held(hand, suit)
    return chosen
