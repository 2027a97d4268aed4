"""Exact values, found by asking the search yes-or-no questions."""

import numpy as np
from numba import boolean, int64
from numpy.typing import NDArray

from .bits import count, legal_cards, lowest, tops, with_card
from .compiling import compiled, inlined
from .encoding import ALL_CARDS, CODES, NO_CARD
from .search import search
from .workspace import TABLE_BITS, WORKSPACE, Workspace


@inlined
def _value(
    work: Workspace, a: int, b: int, c: int, d: int, left: int, forced: int, guess: int
) -> int:
    low, high = 0, left
    while low < high and work.nodes <= work.budget:
        need = min(max(guess, low + 1), high)
        guess = search(work, a, b, c, d, left, need, forced)
        if guess >= need:
            low = guess
        else:
            high = guess
    return low


@compiled(int64(WORKSPACE, int64[:, ::1], int64[::1], boolean, int64[:, ::1]), _nrt=False)
def value_deals(
    work: Workspace,
    deals: NDArray[np.int64],
    trick: NDArray[np.int64],
    each_card: bool,
    points: NDArray[np.int64],
) -> int:
    """Fill `points` and return how many deals were solved. Each deal starts with the leader."""
    trump = lowest(work.trumps) >> 3
    place = len(trick)
    led = best = trick[0] if place else NO_CARD
    for row in range(len(deals)):
        hands = deals[row]
        forced = 0
        for seat in range(place):
            hands[seat] = with_card(hands[seat], trick[seat])
            forced |= trick[seat] + 1 << 8 * seat
            if tops(trick[seat], best, trump):
                best = trick[seat]
        left = work.last_trick
        for seat in range(4):
            hand = hands[seat]
            while hand:
                left += work.values[lowest(hand) % CODES]
                hand &= hand - 1
        a, b, c, d = hands[0], hands[1], hands[2], hands[3]
        work.slot_mask = (1 << min(count(a) + 6, TABLE_BITS)) - 1
        for index in range(2 * work.slot_mask + 2):
            work.table[index] = 0
        value = left // 2
        cards = legal_cards(hands[place], led, best, trump, work.must_beat & ALL_CARDS == ALL_CARDS)
        while cards:
            card = lowest(cards)
            cards = cards & cards - 1 if each_card else 0
            opening = forced | card + 1 << 8 * place if each_card else 0
            value = _value(work, a, b, c, d, left, opening, value)
            if work.nodes > work.budget:
                return row
            points[row, card] = work.unit * (left - value if place & 1 else value)
    return len(deals)
