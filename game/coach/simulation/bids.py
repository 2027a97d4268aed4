"""Weigh the choices before the first lead: calls, trump, and cards to pass."""

from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from game.rules import (
    BID_STEP,
    MAXIMUM_BID,
    PASS,
    SEATS,
    TRICK_POINTS,
    Suit,
    View,
    parse_cards,
    partner_of,
)

from ..bidding import believable_calls, game_push, last_bids
from ..compiling import Floats, Ints
from ..encoding import SUIT_CODES, encode_hand
from ..facts import Worth, nearest_ten
from ..masks import minus, plus
from ..passing import likely_passes
from ..ranking import DEALS, Option, Ranking
from ..valuing import worths
from .contracts import (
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
from .outcomes import EDGE, MADE, VALUE, Results, Trial, outcomes, with_edge
from .playouts import terms_of
from .sampling import Sample, meld_tables, sample_deals

OUT_OF_THE_RUNNING = 40  # a trump this far behind by rule of thumb is not tried for a bid
STOPPING_SHORT = (0, 20, 40, 80)
PASSING_HEATS = ((100, 12), (300, 5))  # deals tried, and passes that go on to the next heat


def try_trumps(view: View, seed: int, size: int) -> Trial:
    sample = sample_deals(view, size, seed)
    own = {suit: _own_contracts(view, sample, suit) for suit in Suit}
    return _try_trumps(view, sample, own, view.contract)


def try_calls(view: View, seed: int, size: int) -> Trial:
    """A pass and the bids that the hand might make. A pass carries the lowest bid's chance."""
    sample, auction, rules = sample_deals(view, size, seed), view.auction, view.rules
    best, *rest = worths(view.hand, rules)
    suits = [each.trump for each in (best, *rest) if each.total > best.total - OUT_OF_THE_RUNNING]
    own = {suit: _own_contracts(view, sample, suit) for suit in suits}
    rated = rate_hands(sample.deals, np.zeros(4, np.int64), meld_tables(rules), rules.passing)
    calls = np.array(last_bids(auction))
    pushes = np.array([game_push(auction, view.totals, seat) for seat in SEATS])
    played = np.zeros((len(SEATS), TRICKS + 1, len(rated)), np.int64)  # by bidder, as needed
    known, rows = np.zeros((len(SEATS), len(rated)), bool), np.arange(len(rated))

    def finished(call: int, limit: int) -> Ints:
        figures = view.seat, call, limit, rules.minimum_bid, rules.passing
        return finish_auctions(rated.max(axis=2), calls, pushes, *figures)

    @cache
    def standing(bid: int) -> Option:
        """A bid has to be made only when it stands, which says something of the other hands."""
        stands = finished(bid, 0)[0] == view.seat
        likely = sample._replace(weights=sample.weights * (stands + WHIM))
        return _try_trumps(view, likely, own, bid).ranking.options[0]

    mine = own[Suit(standing(auction.lowest_bid).action)]
    played[view.seat], known[view.seat] = mine, True
    limit = highest_bid(mine, sample.weights)

    def score(action: str) -> Floats:
        if action == PASS:
            return score_up_to(-1, 0)
        # Rivals who bid on have good cards, so it often pays to stop short of the hand's worth.
        limits = {max(int(action), limit - margin) for margin in STOPPING_SHORT}
        lines = [score_up_to(int(action), each) for each in sorted(limits)]
        return max(lines, key=lambda scored: (scored[:, VALUE] * sample.weights).sum())

    def score_up_to(call: int, limit: int) -> Floats:
        bidders, contracts = finished(call, limit)
        new = np.flatnonzero(~known[bidders, rows])
        trumps = abs(rated[new, bidders[new]]).argmax(axis=1)
        played[bidders[new], :, new] = _play(view, sample.deals[new], bidders[new], trumps).T
        known[bidders, rows] = True
        return _outcomes(view, bidders % 2, contracts, played[bidders, :, rows].T)

    def detail(option: Option) -> Option:
        made = standing(auction.lowest_bid if option.action == PASS else int(option.action))
        return replace(option, chance=made.chance, worth=made.worth)

    actions = dict.fromkeys([PASS, str(auction.lowest_bid), *believable_calls(view)])
    return Trial(sample, list(actions), score, detail)


def try_passes(view: View, trump: Suit, seed: int, size: int) -> Trial:
    """Many passes on a few deals, then fewer on more. The usual one stays in to the end."""
    sample = sample_deals(view, size, seed)

    def among(actions: list[str], count: int) -> Trial:
        part = Sample(sample.deals[:count], sample.weights[:count])
        same = np.ones(len(part.deals), np.int64)

        def score(action: str) -> Floats:
            deals, cards = part.deals.copy(), encode_hand(parse_cards(action))
            deals[:, view.seat] = minus(encode_hand(view.hand), cards)
            partners: Any = deals[:, partner_of(view.seat)]
            deals[:, partner_of(view.seat)] = plus(partners, cards)
            contract = same * view.bidder, same * SUIT_CODES[trump]
            played = _play(view, deals, *contract, passes=len(view.passes) + 1)
            return _outcomes(view, view.side, view.contract, played)

        return Trial(part, actions, score)

    usual, *others = likely_passes(view, trump)
    for count, kept in PASSING_HEATS:
        if len(others) > kept:
            others = [each.action for each in among(others, count).ranking.options[:kept]]
    return among([usual, *others], size)


def appraise(view: View, seed: int) -> tuple[Ranking, int, float]:
    """The trumps by the total that they bring, the highest sensible bid, and its chance.

    This is for a table of equal players, so nobody has an edge.
    """
    sample = sample_deals(view, DEALS, seed)
    own = {suit: _own_contracts(view, sample, suit) for suit in Suit}

    def total(action: str) -> Floats:
        played = own[Suit(action)]
        return np.tile((played[TEAM_MELD] + played[POINTS])[:, None], 4).astype(np.float64)

    def detail(option: Option) -> Option:
        return replace(option, worth=_worth(sample, Suit(option.action), own, 0))

    ranking = Trial(sample, [suit.value for suit in Suit], total, detail).ranking
    mine = own[Suit(ranking.options[0].action)]
    limit = highest_bid(mine, sample.weights)
    bid = max(limit, view.rules.minimum_bid)
    made = outcomes(view, Results(0, bid, *mine[TEAM_MELD:]))[:, MADE]
    return ranking, limit, float(np.average(made, weights=sample.weights))


def highest_bid(played: Ints, weights: Floats) -> int:
    """The highest bid that is made more often than not."""
    totals = played[TEAM_MELD] + played[POINTS]
    median = np.quantile(totals, 0.5, weights=weights, method="inverted_cdf")
    return min(MAXIMUM_BID, int(median) // BID_STEP * BID_STEP)


def _own_contracts(view: View, sample: Sample, trump: Suit) -> Ints:
    """`play_contracts` with this seat as the bidder."""
    same = np.ones(len(sample.deals), np.int64)
    return _play(view, sample.deals, same * view.seat, same * SUIT_CODES[trump])


def _play(view: View, deals: Ints, bidders: Ints, suits: Ints, passes: int = 0) -> Ints:
    rules = view.rules
    terms = terms_of(view.seat, Suit.SPADES, rules)  # each deal brings its own bidder and trump
    return play_contracts(deals, bidders, suits, terms, meld_tables(rules), rules.passing, passes)


def _try_trumps(view: View, sample: Sample, own: dict[Suit, Ints], bid: int) -> Trial:
    return Trial(
        sample,
        [suit.value for suit in own],
        lambda action: _outcomes(view, view.side, bid, own[Suit(action)]),
        lambda option: replace(option, worth=_worth(sample, Suit(option.action), own, EDGE)),
    )


def _outcomes(view: View, team: Ints | int, bid: Ints | int, played: Ints) -> Floats:
    rows = (
        played[TEAM_MELD],
        played[THEIR_MELD],
        with_edge(view, team, played[POINTS]),
        played[TRICKS],
    )
    return outcomes(view, Results(team, bid, *rows))


def _worth(sample: Sample, trump: Suit, own: dict[Suit, Ints], edge: int) -> Worth:
    mean = np.average(own[trump], axis=1, weights=sample.weights).tolist()
    return Worth(
        trump,
        round(mean[OWN_MELD]),
        nearest_ten(mean[TEAM_MELD] - mean[OWN_MELD]),
        nearest_ten(min(mean[POINTS] + edge, TRICK_POINTS)),
    )
