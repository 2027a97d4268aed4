"""Weigh a bid against a pass, and one trump against another."""

from dataclasses import replace

import numpy as np

from game.rules import BID_STEP, MAXIMUM_BID, PASS, TRICK_POINTS, Suit, View

from ..compiling import Floats, Ints
from ..encoding import SUIT_CODES
from ..facts import Worth, nearest_ten
from ..ranking import Ranking
from .contracts import (
    NOBODY,
    OWN_MELD,
    POINTS,
    TEAM_MELD,
    THEIR_MELD,
    TRICKS,
    finish_auctions,
    play_contracts,
)
from .dealing import rate_hands
from .hunches import WHIM
from .outcomes import EDGE, MADE, Results, outcomes, rank, with_edge
from .playouts import terms_of
from .sampling import Sample, meld_tables, sample_deals

DEALS = 1000


def rank_trumps(view: View, seed: int) -> Ranking:
    sample = sample_deals(view, DEALS, seed)
    return _rank_trumps(view, sample, _own_contracts(view, sample), view.contract)


def rank_calls(view: View, seed: int, jump: int | None = None) -> Ranking:
    """A pass, the lowest bid and any `jump`. All carry the lowest bid's chance and worth."""
    sample, auction, rules = sample_deals(view, DEALS, seed), view.auction, view.rules
    lowest, own = auction.lowest_bid, _own_contracts(view, sample)
    rated = rate_hands(sample.deals, np.zeros(4, np.int64), meld_tables(rules), rules.passing)
    worths, passed = rated.max(axis=2), sum(1 << seat for seat in auction.passed)
    leader = auction.highest.seat if auction.highest else NOBODY
    # A bid has to be made only when it stands, which says something of the other hands.
    stands = finish_auctions(worths, view.seat, lowest, passed, leader, lowest)[0] == view.seat
    standing = sample._replace(weights=sample.weights * (stands + WHIM))
    best = _rank_trumps(view, standing, own, lowest).options[0]
    mine = own[:, :, SUIT_CODES[Suit(best.action)]]
    calls = {PASS: (lowest, 0)}  # each with the bid at stake, and how high this seat then goes
    for bid in (lowest, jump) if jump else (lowest,):
        calls[str(bid)] = bid, max(bid, highest_bid(mine, sample.weights))
    scored = []
    for bid, limit in calls.values():
        bidders, contracts = finish_auctions(worths, view.seat, limit, passed, leader, bid)
        suits = rated[np.arange(len(rated)), bidders].argmax(axis=1)
        played = np.where(bidders == view.seat, mine, _play(view, sample.deals, bidders, suits))
        scored.append(_outcomes(view, bidders % 2, contracts, played))
    options = rank(list(calls), np.stack(scored, axis=1), sample.weights).options
    return Ranking(tuple(replace(each, chance=best.chance, worth=best.worth) for each in options))


def appraise(view: View, seed: int) -> tuple[Ranking, int, float]:
    """The trumps by the total that they bring, the highest sensible bid, and its chance.

    This is for a table of equal players, so nobody has an edge.
    """
    sample = sample_deals(view, DEALS, seed)
    own = _own_contracts(view, sample)
    totals = own[TEAM_MELD] + own[POINTS]
    by_total = np.repeat(totals[:, :, None], 4, axis=2).astype(np.float64)
    ranking = rank([suit.value for suit in Suit], by_total, sample.weights, _worths(sample, own, 0))
    mine = own[:, :, SUIT_CODES[Suit(ranking.options[0].action)]]
    limit = highest_bid(mine, sample.weights)
    bid = max(limit, view.rules.minimum_bid)
    made = outcomes(view, Results(0, bid, *mine[TEAM_MELD:]))[:, MADE]
    return ranking, limit, float(np.average(made, weights=sample.weights))


def highest_bid(played: Ints, weights: Floats) -> int:
    """The highest bid that is made more often than not."""
    totals = played[TEAM_MELD] + played[POINTS]
    median = np.quantile(totals, 0.5, weights=weights, method="inverted_cdf")
    return min(MAXIMUM_BID, int(median) // BID_STEP * BID_STEP)


def _own_contracts(view: View, sample: Sample) -> Ints:
    """`play_contracts` with this seat as the bidder, and a last axis for the trump."""
    same = np.ones(len(sample.deals), np.int64)
    return np.stack(
        [_play(view, sample.deals, same * view.seat, same * suit) for suit in range(4)], axis=2
    )


def _play(view: View, deals: Ints, bidders: Ints, suits: Ints) -> Ints:
    rules = view.rules
    terms = terms_of(view.seat, Suit.SPADES, rules)  # each deal brings its own bidder and trump
    return play_contracts(deals, bidders, suits, terms, meld_tables(rules), rules.passing)


def _rank_trumps(view: View, sample: Sample, own: Ints, bid: int) -> Ranking:
    scored = _outcomes(view, view.side, bid, own)
    return rank([suit.value for suit in Suit], scored, sample.weights, _worths(sample, own, EDGE))


def _outcomes(view: View, team: Ints | int, bid: Ints | int, played: Ints) -> Floats:
    rows = (
        played[TEAM_MELD],
        played[THEIR_MELD],
        with_edge(view, team, played[POINTS]),
        played[TRICKS],
    )
    return outcomes(view, Results(team, bid, *rows))


def _worths(sample: Sample, own: Ints, edge: int) -> list[Worth]:
    means = np.average(own, axis=1, weights=sample.weights)
    return [
        Worth(
            suit,
            round(mean[OWN_MELD]),
            nearest_ten(mean[TEAM_MELD] - mean[OWN_MELD]),
            nearest_ten(min(mean[POINTS] + edge, TRICK_POINTS)),
        )
        for suit, mean in zip(Suit, means.T.tolist(), strict=True)
    ]
