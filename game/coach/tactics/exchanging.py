"""Which cards to pass, at tables that do."""

from game.rules import MeldKind, Suit, meld_patterns

from ..encoding import ALL_CARDS, encode_hand
from ..masks import ACES, KINGS, NINES, QUEENS, TENS, count, held, lowest, minus, plus, suit_of
from .strength import MeldTable, meld_points

PINOCHLE = next(
    encode_hand(each.cards) for each in meld_patterns(Suit.SPADES) if each.kind is MeldKind.PINOCHLE
)


def _use_to_bidder(card: int, passed: int, trumps: int, meld_lost: int) -> int:
    bit, rank = 1 << card, card & 7
    if bit & trumps & NINES:
        return 30
    if bit & trumps:
        # A second copy lengthens the trumps but cannot fill a gap in the run.
        return (50 if passed & bit else 90) + rank - meld_lost
    if bit & ACES:
        return 45 - meld_lost
    # By custom, half a pinochle goes only to a spade or diamond bidder, and a side nine to nobody.
    if bit & PINOCHLE:
        return (15 if trumps & PINOCHLE else -2) - meld_lost
    return (6 if bit & (KINGS | QUEENS) else -4 if bit & NINES else 3 - rank) - meld_lost


def _ease_of_parting(card: int, hand: int, trumps: int, meld_lost: int) -> int:
    bit = 1 << card
    if bit & trumps:
        return -300 - (card & 7) - 4 * meld_lost
    # An emptied suit can be trumped, and the partner can drop a ten on the bidder's tricks.
    ease = -4 * held(hand, suit_of(card) & ~ACES) - (4 if hand & suit_of(card) & ACES else 0)
    ease += 5 if bit & TENS else 3 if bit & (KINGS | QUEENS) else 0
    return ease - (70 if bit & ACES else 0) - 4 * meld_lost


def choose_pass(
    hand: int, trumps: int, size: int, table: MeldTable, returning: bool, passed: int
) -> int:
    """What the partner gives the bidder or the bidder returns, starting from the cards `passed`."""
    hand = minus(hand, passed)
    for _ in range(size - count(passed)):
        meld = meld_points(hand, table)
        chosen, record = 0, -(1 << 30)
        cards = hand & ALL_CARDS
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            lost = meld - meld_points(minus(hand, 1 << card), table)
            if returning:
                score = _ease_of_parting(card, hand, trumps, lost)
            else:
                score = _use_to_bidder(card, passed, trumps, lost)
            if score > record:
                chosen, record = 1 << card, score
        hand, passed = minus(hand, chosen), plus(passed, chosen)
    return passed
