"""Null-window alpha-beta, one trick a call."""

from numba import int64

from .bits import cards_topping, highest, lowest, replies, suit_cards, without_card
from .compiling import compiled, inlined
from .encoding import ALL_CARDS, EACH_SUIT
from .workspace import WORKSPACE, Workspace


@inlined
def _only(cards: int, forced: int) -> int:
    return 1 << (forced & 255) - 1 if forced & 255 else cards


@compiled(int64(WORKSPACE, int64, int64, int64, int64, int64, int64, int64), _nrt=False)
def search(
    work: Workspace, a: int, b: int, c: int, d: int, left: int, need: int, forced: int
) -> int:
    """A bound on the points of the team of `a`, who leads: from below if it reaches `need`."""
    if not a or need <= 0:
        return 0
    if need > left:
        return left
    work.nodes += 1
    if work.nodes > work.budget:
        return 0
    key = a * 0x1E3779B97F4A7C15
    key = (key ^ key >> 31 ^ b) * 0x3F58476D1CE4E5B9
    key = (key ^ key >> 31 ^ c) * 0x14D049BB133111EB
    key = (key ^ key >> 31 ^ d) * 0x1E3779B97F4A7C15
    slot = 2 * (key >> 40 & work.slot_mask)
    low: int = 0
    high: int = left
    if not forced and work.table[slot] == key:
        bounds: int = work.table[slot + 1]
        low, high = bounds & 255, bounds >> 8
        if low >= need:
            return low
        if high < need:
            return high
    trumps = work.trumps
    trump = lowest(trumps) >> 3
    bonus = 0 if a & a - 1 else work.last_trick
    best_a = -1
    cards_a = _only(a & ALL_CARDS, forced)
    while cards_a and best_a < need:
        aces = cards_a & 32 * EACH_SUIT
        card_a = highest(aces if aces else cards_a)
        cards_a ^= 1 << card_a
        led = suit_cards(card_a >> 3)
        over_a = cards_topping(card_a, trump)
        cards_b = _only(replies(b, led, trumps, over_a & work.must_beat), forced >> 8)
        best_b = 999
        while cards_b and best_b >= need:
            card_b = lowest(cards_b)
            cards_b ^= 1 << card_b
            top_b = over_a >> card_b & 1
            over_b = cards_topping(card_b, trump) if top_b else over_a
            cards_c = _only(replies(c, led, trumps, over_b & work.must_beat), forced >> 16)
            best_c = -1
            while cards_c and best_c < need:
                card_c = lowest(cards_c) if top_b else highest(cards_c)
                cards_c ^= 1 << card_c
                top_c = 2 if over_b >> card_c & 1 else top_b
                over_c = cards_topping(card_c, trump) if top_c == 2 else over_b
                cards_d = _only(replies(d, led, trumps, over_c & work.must_beat), forced >> 24)
                best_d = 999
                while cards_d and best_d >= need:
                    card_d = highest(cards_d) if top_c == 1 else lowest(cards_d)
                    cards_d ^= 1 << card_d
                    winner = 3 if over_c >> card_d & 1 else top_c
                    pot = bonus + work.values[card_a] + work.values[card_b]
                    pot += work.values[card_c] + work.values[card_d]
                    e, f = without_card(a, card_a), without_card(b, card_b)
                    g, h = without_card(c, card_c), without_card(d, card_d)
                    if winner & 2:
                        e, f, g, h = g, h, e, f
                    rest = left - pot
                    if winner & 1:
                        value = rest - search(work, f, g, h, e, rest, rest - need + 1, forced & 0)
                    else:
                        value = pot + search(work, e, f, g, h, rest, need - pot, forced & 0)
                    if work.nodes > work.budget:
                        return 0
                    best_d = min(best_d, value)
                best_c = max(best_c, best_d)
            best_b = min(best_b, best_c)
        best_a = max(best_a, best_b)
    if not forced:
        work.table[slot] = key
        work.table[slot + 1] = best_a | high << 8 if best_a >= need else low | best_a << 8
    return best_a
