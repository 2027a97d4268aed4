"""Advice on passing cards, which always says what meld it breaks."""

from collections import Counter

from game.rules import Cards, Suit, View, find_meld, without, write_cards

from .advice import Advice
from .bitview import meld_table
from .encoding import SUIT_CARDS, decode, encode_hand
from .facts import Breaks, helps_bidder
from .principles import Principle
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
    kinds = tuple(dict.fromkeys(each.kind for each in lost))
    strong = [card for card in cards if helps_bidder(card, trump)]
    after_strong = find_meld(without(view.hand, strong), trump, view.rules)
    for_bidder = view.seat != view.bidder and after_strong.total == after.total
    return (Breaks(kinds, before.total - after.total, for_bidder),)
