"""The combinations that a hand holds."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from .cards import COPIES, Card, Cards, Rank, Suit, sort_cards, third_copy
from .house import SCHOOL, Rules


class MeldClass(StrEnum):
    """A card serves once in each class."""

    SEQUENCES = "sequences"
    PINOCHLE = "pinochle"
    AROUNDS = "arounds"


class MeldKind(StrEnum):
    RUN = "run"
    SPARE_KING = "spare_king"
    SPARE_QUEEN = "spare_queen"
    ROYAL_MARRIAGE = "royal_marriage"
    MARRIAGE = "marriage"
    DIX = "dix"
    PINOCHLE = "pinochle"
    ACES_AROUND = "aces_around"
    KINGS_AROUND = "kings_around"
    QUEENS_AROUND = "queens_around"
    JACKS_AROUND = "jacks_around"

    @property
    def meld_class(self) -> MeldClass:
        if self is MeldKind.PINOCHLE:
            return MeldClass.PINOCHLE
        return MeldClass.AROUNDS if self in AROUND_RANKS else MeldClass.SEQUENCES


MELD_POINTS = {
    MeldKind.RUN: 150,
    MeldKind.SPARE_KING: 40,
    MeldKind.SPARE_QUEEN: 40,
    MeldKind.ROYAL_MARRIAGE: 40,
    MeldKind.MARRIAGE: 20,
    MeldKind.DIX: 10,
    MeldKind.PINOCHLE: 40,
    MeldKind.ACES_AROUND: 100,
    MeldKind.KINGS_AROUND: 80,
    MeldKind.QUEENS_AROUND: 60,
    MeldKind.JACKS_AROUND: 40,
}
# Both copies under `Rules.doubles`. The other kinds simply score twice.
DOUBLE_POINTS = {
    MeldKind.RUN: 1500,
    MeldKind.PINOCHLE: 300,
    MeldKind.ACES_AROUND: 1000,
    MeldKind.KINGS_AROUND: 800,
    MeldKind.QUEENS_AROUND: 600,
    MeldKind.JACKS_AROUND: 400,
}
AROUND_RANKS = {
    MeldKind.ACES_AROUND: Rank.ACE,
    MeldKind.KINGS_AROUND: Rank.KING,
    MeldKind.QUEENS_AROUND: Rank.QUEEN,
    MeldKind.JACKS_AROUND: Rank.JACK,
}


@dataclass(frozen=True)
class Combination:
    kind: MeldKind
    cards: Cards
    points: int
    double: bool = False


@dataclass(frozen=True)
class Meld:
    combinations: tuple[Combination, ...]

    @property
    def total(self) -> int:
        return sum(combination.points for combination in self.combinations)

    @property
    def cards(self) -> Cards:
        """The fewest cards that show every combination: what a player lays on the table."""
        by_class: dict[MeldClass, Counter[Card]] = {}
        for combination in self.combinations:
            by_class.setdefault(combination.kind.meld_class, Counter()).update(combination.cards)
        shown: Counter[Card] = Counter()
        for cards in by_class.values():
            shown |= cards
        return sort_cards(shown.elements())


@cache
def meld_patterns(trump: Suit) -> tuple[Combination, ...]:
    """Every single combination possible under this trump, in the order that they claim cards."""

    def pattern(kind: MeldKind, cards: Iterable[Card]) -> Combination:
        return Combination(kind, sort_cards(cards), MELD_POINTS[kind])

    def couple(suit: Suit) -> Cards:
        return Card(Rank.KING, suit), Card(Rank.QUEEN, suit)

    return (
        pattern(MeldKind.RUN, (Card(rank, trump) for rank in Rank if rank > Rank.NINE)),
        pattern(MeldKind.ROYAL_MARRIAGE, couple(trump)),
        *(pattern(MeldKind.MARRIAGE, couple(suit)) for suit in Suit if suit != trump),
        pattern(MeldKind.DIX, [Card(Rank.NINE, trump)]),
        pattern(MeldKind.PINOCHLE, [Card(Rank.QUEEN, Suit.SPADES), Card(Rank.JACK, Suit.DIAMONDS)]),
        *(
            pattern(kind, (Card(rank, suit) for suit in Suit))
            for kind, rank in AROUND_RANKS.items()
        ),
    )


def find_meld(hand: Iterable[Card], trump: Suit, rules: Rules = SCHOOL) -> Meld:
    """The meld in a hand, or in part of one."""
    held = Counter(hand)
    if max(held.values(), default=0) > COPIES:
        raise ValueError(f"the deck holds only two of {third_copy(held.elements())}")
    return Meld(tuple(_combinations(held, Suit(trump), rules)))


def _combinations(held: Counter[Card], trump: Suit, rules: Rules) -> Iterator[Combination]:
    runs = 0
    for pattern in meld_patterns(trump):
        kind = pattern.kind
        copies = min([held.get(card, 0) for card in pattern.cards])
        if kind is MeldKind.RUN:
            runs = copies
        elif kind is MeldKind.ROYAL_MARRIAGE and runs:
            if runs == 1 and rules.run_extras:
                spares = (MeldKind.SPARE_KING, MeldKind.SPARE_QUEEN)
                for spare, card in zip(spares, pattern.cards, strict=True):
                    if held[card] == COPIES:
                        yield Combination(spare, (card,), MELD_POINTS[spare])
                continue
            # The king and queen inside a run are not a royal marriage as well.
            copies -= runs
        if copies == COPIES and rules.doubles and kind in DOUBLE_POINTS:
            yield Combination(kind, sort_cards(pattern.cards * 2), DOUBLE_POINTS[kind], double=True)
        elif copies:
            yield from [pattern] * copies
