"""A game of the pinochle family: its cards, seats, meld, bids and scoring."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from random import Random

from .cards import FACES, Card, Cards, Rank, sort_cards
from .combinations import MeldKind
from .scores import BySide, Score, Tally


class Variant:
    """Single-deck partnership pinochle. Another game overrides what differs, and joins VARIANTS."""

    key = "single"
    ranks: Sequence[Rank] = tuple(Rank)
    copies = 2  # of each card
    sides: Sequence[Sequence[int]] = ((0, 2), (1, 3))  # seats, which run clockwise
    hand_size = 12
    widow = 0  # cards dealt to nobody
    # What one, two or more copies pay under `Rules.doubles`. Past its row, a kind pays per copy.
    meld_table: Mapping[MeldKind, Sequence[int]] = {
        MeldKind.RUN: (150, 1500),
        MeldKind.SPARE_KING: (40,),
        MeldKind.SPARE_QUEEN: (40,),
        MeldKind.ROYAL_MARRIAGE: (40,),
        MeldKind.MARRIAGE: (20,),
        MeldKind.DIX: (10,),
        MeldKind.PINOCHLE: (40, 300),
        MeldKind.ACES_AROUND: (100, 1000),
        MeldKind.KINGS_AROUND: (80, 800),
        MeldKind.QUEENS_AROUND: (60, 600),
        MeldKind.JACKS_AROUND: (40, 400),
    }
    ladder: Sequence[range] = (range(10, 5001, 10),)  # every figure that can be a bid, in order
    last_trick = 10
    defaults: Mapping[str, int | str] = {}  # the house rules that differ from the school's

    def settle(self, bid: int, side: int, meld: BySide, points: BySide, tricks: BySide) -> Score:
        """A deal played out, with the contract on this `side`."""
        kept = (taken > 0 for taken in tricks)
        return Score(bid, side, tuple(map(Tally, meld, points, kept)))

    def settle_unplayed(self, bid: int, side: int, meld: BySide) -> Score:
        """The bidder throws the hand in: the other sides keep their meld."""
        tallies = (Tally(shown, 0, each != side) for each, shown in enumerate(meld))
        return Score(bid, side, tuple(tallies), conceded=True)

    def winner(self, totals: BySide, bidding_side: int, target: int) -> int | None:
        """The side that has won the game after a deal: the bidders, or else the highest."""
        if totals[bidding_side] >= target:
            return bidding_side
        best = max(totals)
        return totals.index(best) if best >= target and totals.count(best) == 1 else None

    @cached_property
    def deck(self) -> Cards:
        return tuple(card for card in FACES if card.rank in self.ranks for _ in range(self.copies))

    @cached_property
    def seats(self) -> range:
        return range(sum(map(len, self.sides)))

    def side_of(self, seat: int) -> int:
        return self._sides_by_seat[seat]

    def left_of(self, seat: int, steps: int = 1) -> int:
        return (seat + steps) % len(self.seats)

    def partner_of(self, seat: int) -> int | None:
        return next((each for each in self.sides[self.side_of(seat)] if each != seat), None)

    def by_side(self, by_seat: Sequence[int]) -> BySide:
        return tuple(sum([by_seat[seat] for seat in side]) for side in self.sides)

    def seated(self, leader: int, cards: Sequence[Card]) -> tuple[tuple[int, Card], ...]:
        """Each card of a trick with the seat that played it."""
        return tuple((self.left_of(leader, place), card) for place, card in enumerate(cards))

    def shuffled_hands(self, random: Random) -> tuple[Cards, ...]:
        dealt = random.sample(self.deck, len(self.deck) - self.widow)
        return tuple(sort_cards(dealt[seat :: len(self.seats)]) for seat in self.seats)

    def extra_copy(self, cards: Iterable[Card]) -> Card | None:
        """The first card that comes more often than the deck allows."""
        return next(iter(Counter(cards) - self._counts), None)

    def bids_from(self, lowest: int) -> Sequence[int]:
        rungs = [steps[max(0, -((steps.start - lowest) // steps.step)) :] for steps in self.ladder]
        return rungs[0] if len(rungs) == 1 else [bid for steps in rungs for bid in steps]

    @cached_property
    def _counts(self) -> Counter[Card]:
        return Counter(self.deck)

    @cached_property
    def _sides_by_seat(self) -> dict[int, int]:
        return {seat: side for side, seats in enumerate(self.sides) for seat in seats}

    def __repr__(self) -> str:
        return f"<Variant {self.key}>"

    def __reduce__(self) -> tuple[object, ...]:
        """A copy is the same game."""
        return variant_named, (self.key,)


SINGLE = Variant()
VARIANTS = {variant.key: variant for variant in (SINGLE,)}


def variant_named(key: str) -> Variant:
    if key not in VARIANTS:
        raise ValueError(f"{key!r} is not a game: choose from {', '.join(VARIANTS)}")
    return VARIANTS[key]
