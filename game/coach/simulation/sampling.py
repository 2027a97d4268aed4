"""Deals that fit what a seat knows."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.rules import HAND_SIZE, Phase, Rules, Suit, View, left_of, partner_of

from ..bitview import Reading, meld_table, read
from ..compiling import Floats, Ints
from ..encoding import CODES, SUIT_CARDS, SUIT_CODES, encode_hand
from ..masks import WHOLE_DECK, count, minus
from ..tactics.spot import PARTNER
from .dealing import ANY_MELD, deal_hidden, rate_hands
from .hunches import auction_fit, card_odds, odds_before_return

BATCHES = 12  # the most, each as large as the sample, that are drawn to find fitting deals
TRIES = 12  # the most deals shuffled for each one of a batch, as some show the wrong meld
ENOUGH = 0.8  # of the sample's size, in effective deals


class Sample(NamedTuple):
    deals: Ints  # a row of four hands by seat, all rows different and in random order
    weights: Floats  # they add up to the number of independent draws that the sample is worth


@lru_cache(maxsize=64)
def meld_tables(rules: Rules) -> Ints:
    return np.array([meld_table(suit, rules) for suit in Suit], np.int64)


def sample_deals(view: View, size: int, seed: int) -> Sample:
    """Up to `size` deals. Empty only if none with the right meld turned up."""
    random = np.random.default_rng(seed % 2**64)
    deals, fit = np.empty((0, 4), np.int64), np.empty(0)
    for batch, batch_fit in islice(_batches(view, size, random), BATCHES):
        deals, fit = np.concatenate([deals, batch]), np.concatenate([fit, batch_fit])
        if _effective(fit) >= ENOUGH * size:
            break
    if not len(deals):
        return Sample(deals, fit)
    # Evenly spaced draws repeat a deal less often than independent ones.
    edges = fit.cumsum()
    marks = (np.arange(size) + random.random()) * edges[-1] / (size + 1e-6)
    drawn = deals[edges.searchsorted(marks)]
    keys = drawn[:, left_of(view.seat)] * 0x1E3779B97F4A7C15 + drawn[:, partner_of(view.seat)]
    _, first, repeats = np.unique(keys, return_index=True, return_counts=True)
    order, worth = first.argsort(), min(1.0, _effective(fit) / size)
    return Sample(drawn[first[order]], repeats[order].astype(np.float64) * worth)


def _effective(fit: Floats) -> float:
    """How many equally weighted deals would tell as much."""
    return float(fit.sum() ** 2 / (fit**2).sum()) if len(fit) else 0.0


def _batches(view: View, size: int, random: np.random.Generator) -> Iterator[tuple[Ints, Floats]]:
    """Deals that break no known fact, each with how well it fits the auction."""
    seats = [left_of(view.seat, steps) for steps in (1, 2, 3)]
    tables, hand, passing = meld_tables(view.rules), encode_hand(view.hand), view.rules.passing
    if view.trump is None or view.phase is Phase.PASS:
        played = [0, 0, 0, 0]
        cards = _codes(minus(WHOLE_DECK, hand))
        odds = np.ones((len(cards), 3))
        limits, table = np.array([(HAND_SIZE, 0, 0, ANY_MELD)] * 3), tables[0]
        if view.trump and view.passes:
            limits[PARTNER, 0] -= passing
            odds[:, PARTNER] = odds_before_return(view, SUIT_CARDS[view.trump])[cards]
            played[partner_of(view.seat)] = encode_hand(view.passes[0].cards)  # they bid with these
    else:
        reading = read(view)
        played, table = reading.played, tables[SUIT_CODES[view.trump]]
        cards, odds, limits = _constraints(view, reading, seats)
    limits = np.ascontiguousarray(limits.T, np.int64)
    while True:
        hidden = deal_hidden(random, cards, odds, limits, table, size, TRIES * size)
        if not len(hidden):  # the hunches lead away from every deal with the right meld
            odds = (odds > 0).astype(np.float64)
        deals = np.full((len(hidden), 4), hand, np.int64)
        deals[:, seats] = hidden
        if view.gone or (passing and view.melds):  # these are no longer the hands that were bid
            yield deals, np.ones(len(deals))
        else:
            yield deals, auction_fit(view, rate_hands(deals, np.array(played), tables, passing))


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
        room = view.tricks_left + len(view.tricks) - count(played) - count(shown)
        limits.append((room, shown, played, view.melds[seat].total if view.melds else ANY_MELD))
    return cards, odds, np.array(limits, np.int64)


def _codes(hand: int) -> Ints:
    return np.array([bit % CODES for bit in range(2 * CODES) if hand >> bit & 1], np.int64)
