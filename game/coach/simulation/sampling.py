"""Deals that fit what a seat knows."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.rules import HAND_SIZE, Rules, Suit, View, left_of

from ..meld_table import meld_table
from ..reading import Reading, read
from ..solver.encoding import CODES, SUIT_CODES, encode_hand
from ..tactics.masks import WHOLE_DECK, count, minus
from .compiling import Floats, Ints
from .dealing import ANY_MELD, deal_hidden, rate_hands
from .hunches import auction_fit, card_odds

POOL = 4  # deals drawn for each one kept, to leave a choice among them
TRIES = 12  # the most deals shuffled for each one drawn, as some show the wrong meld


class Sample(NamedTuple):
    deals: Ints  # a row of four hands by seat, all rows different and in random order
    weights: Floats  # how often each was drawn


@lru_cache(maxsize=64)
def meld_tables(rules: Rules) -> Ints:
    return np.array([meld_table(suit, rules) for suit in Suit], np.int64)


def sample_deals(view: View, size: int, seed: int) -> Sample:
    """`size` draws. Empty only if no deal with the right meld turned up."""
    random = np.random.default_rng(seed % 2**64)
    seats = [left_of(view.seat, steps) for steps in (1, 2, 3)]
    tables, hand = meld_tables(view.rules), encode_hand(view.hand)
    if view.trump is None or not view.melds:
        played = [0, 0, 0, 0]
        cards = _codes(minus(WHOLE_DECK, hand))
        odds = np.ones((len(cards), 3))
        limits, table = np.array([(HAND_SIZE, 0, 0, ANY_MELD)] * 3), tables[0]
    else:
        reading = read(view)
        played, table = reading.played, tables[SUIT_CODES[view.trump]]
        cards, odds, limits = _constraints(view, reading, seats)
    limits = np.ascontiguousarray(limits.T, np.int64)
    hidden = deal_hidden(random, cards, odds, limits, table, POOL * size, TRIES * POOL * size)
    deals = np.full((len(hidden), 4), hand, np.int64)
    deals[:, seats] = hidden
    if not len(deals):
        return Sample(deals, np.ones(0))
    if view.passes or (view.melds and view.rules.passing):
        fit = np.ones(len(deals))  # these are no longer the hands that were bid
    else:
        fit = auction_fit(view, rate_hands(deals, np.array(played), tables, view.rules.passing))
    # Evenly spaced draws repeat a deal less often than independent ones.
    edges = fit.cumsum()
    drawn = deals[
        edges.searchsorted((np.arange(size) + random.random()) * edges[-1] / (size + 1e-6))
    ]
    keys = drawn[:, seats[0]] * 0x1E3779B97F4A7C15 + drawn[:, seats[1]]
    _, first, repeats = np.unique(keys, return_index=True, return_counts=True)
    order = first.argsort()
    return Sample(drawn[first[order]], repeats[order].astype(np.float64))


def _constraints(view: View, reading: Reading, seats: list[int]) -> tuple[Ints, Floats, Ints]:
    hidden = reading.out
    for seat in seats:
        hidden = minus(hidden, reading.shown[seat])
    cards = _codes(hidden)
    odds = card_odds(view, reading)[seats][:, cards].T.copy()
    limits = []
    for column, seat in enumerate(seats):
        shown, played = reading.shown[seat], reading.played[seat]
        odds[reading.barred[seat] >> cards & 1 == 1, column] = 0
        # Twins fall to two given players in two ways, but to one player in only one.
        odds[(shown | played) >> cards & 1 == 1, column] /= 2
        room = HAND_SIZE - count(played) - count(shown)
        limits.append((room, shown, played, view.melds[seat].total))
    return cards, odds, np.array(limits, np.int64)


def _codes(hand: int) -> Ints:
    return np.array([bit % CODES for bit in range(2 * CODES) if hand >> bit & 1], np.int64)
