"""Advice on passing cards, which always says what meld it breaks."""

from collections import Counter

from game.rules import Cards, MeldKind, Suit, View, find_meld, sort_cards, without, write_cards

from .advice import Advice
from .facts import Breaks
from .meld_table import meld_table
from .principles import Principle
from .reading import SUIT_CARDS, decode
from .solver.encoding import encode_hand
from .tactics.exchanging import choose_pass


def pass_by_principle(view: View, trump: Suit) -> Advice:
    returning = view.seat == view.bidder
    hand, table = encode_hand(view.hand), meld_table(trump, view.rules)
    cards = decode(choose_pass(hand, SUIT_CARDS[trump], view.rules.passing, table, returning))
    principle = Principle.RETURN_SPARES if returning else Principle.PASS_STRENGTH
    return Advice(write_cards(cards), principle, broken_meld(view, trump, cards))


def broken_meld(view: View, trump: Suit, cards: Cards) -> tuple[Breaks, ...]:
    before = find_meld(view.hand, trump, view.rules)
    after = find_meld(without(view.hand, cards), trump, view.rules)
    if before.total == after.total:
        return ()
    lost = Counter(before.combinations) - Counter(after.combinations)
    kinds: dict[MeldKind, None] = dict.fromkeys(each.kind for each in lost)
    taken = sort_cards({card for each in lost for card in each.cards if card in cards})
    return (Breaks(taken, tuple(kinds), before.total - after.total),)
