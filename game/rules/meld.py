"""The combinations that a hand holds."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from .cards import Card, Cards, Rank, Suit, sort_cards
from .combinations import AROUND_RANKS, Combination, Meld, MeldKind
from .house import SCHOOL, Rules
from .variants import SINGLE, Variant


@cache
def meld_patterns(trump: Suit, variant: Variant = SINGLE) -> tuple[Combination, ...]:
    """Every single combination possible under this trump, in the order that they claim cards."""

    def couple(suit: Suit) -> Cards:
        return Card(Rank.KING, suit), Card(Rank.QUEEN, suit)

    patterns: list[tuple[MeldKind, Iterable[Card]]] = [
        (MeldKind.RUN, [Card(rank, trump) for rank in Rank if rank > Rank.NINE]),
        (MeldKind.ROYAL_MARRIAGE, couple(trump)),
        *((MeldKind.MARRIAGE, couple(suit)) for suit in Suit if suit != trump),
        (MeldKind.DIX, [Card(Rank.NINE, trump)]),
        (MeldKind.PINOCHLE, [Card(Rank.QUEEN, Suit.SPADES), Card(Rank.JACK, Suit.DIAMONDS)]),
        *((kind, [Card(rank, suit) for suit in Suit]) for kind, rank in AROUND_RANKS.items()),
    ]
    return tuple(
        Combination(kind, sort_cards(cards), variant.meld_table[kind][0])
        for kind, cards in patterns
        if kind in variant.meld_table
    )


def find_meld(hand: Iterable[Card], trump: Suit, rules: Rules = SCHOOL) -> Meld:
    """The meld in a hand, or in part of one."""
    held = Counter(hand)
    if strangers := held.keys() - rules.variant.faces:
        raise ValueError(f"the deck has no {min(strangers)}")
    if max(held.values(), default=0) > rules.variant.copies:
        raise ValueError(
            f"the deck holds only {rules.variant.copies} of {held.most_common()[0][0]}"
        )
    return Meld(tuple(_combinations(held, Suit(trump), rules)))


def trump_choices(hand: Iterable[Card], rules: Rules = SCHOOL) -> tuple[Suit, ...]:
    """The suits that this hand may name."""
    held = set(hand)
    return tuple(
        suit
        for suit in Suit
        if not rules.marriage_for_trump or {Card(Rank.KING, suit), Card(Rank.QUEEN, suit)} <= held
    )


def sure_meld(hand: Iterable[Card], rules: Rules = SCHOOL) -> int:
    """What the hand melds whatever is trump."""
    cards = tuple(hand)
    return min(find_meld(cards, suit, rules).total for suit in Suit)


def _combinations(held: Counter[Card], trump: Suit, rules: Rules) -> Iterator[Combination]:
    runs, table = 0, rules.variant.meld_table
    for pattern in meld_patterns(trump, rules.variant):
        kind = pattern.kind
        copies = min([held.get(card, 0) for card in pattern.cards])
        if kind is MeldKind.RUN:
            runs = copies
        elif kind is MeldKind.ROYAL_MARRIAGE and runs:
            if runs == 1 and rules.run_extras:
                spares = (MeldKind.SPARE_KING, MeldKind.SPARE_QUEEN)
                for spare, card in zip(spares, pattern.cards, strict=True):
                    yield from [Combination(spare, (card,), table[spare][0])] * (held[card] - runs)
                continue
            # The king and queen inside a run are not a royal marriage as well.
            copies -= runs
        paid = rules.doubles or rules.variant.multiples
        paid |= rules.double_pinochle and kind is MeldKind.PINOCHLE
        if paid and 1 < copies <= len(table[kind]):
            cards = sort_cards(pattern.cards * copies)
            yield Combination(kind, cards, table[kind][copies - 1], double=True)
        elif copies:
            yield from [pattern] * copies
