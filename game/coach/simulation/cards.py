"""Weigh the cards open to a seat, and foresee a deal's score."""

import numpy as np

from game.rules import (
    CONCEDE,
    View,
    card_points,
    swap_for,
)

from ..bitview import Reading, read
from ..compiling import Floats, Ints
from ..encoding import CARD_CODES, NO_CARD
from ..ranking import Ranking
from ..solver.batch import solve_deals
from .outcomes import SCORE, Results, outcome, outcomes, rank, with_edge
from .playouts import Pile, terms_of, try_cards
from .sampling import Sample, sample_deals

DEALS = 1000
EXACT_TRICKS = 5  # with this few tricks left, deals are solved instead of played out
NODES = 400_000  # the solver's budget for one decision


def rank_cards(view: View, seed: int) -> Ranking | None:
    sample, reading = sample_deals(view, DEALS, seed), read(view)
    if not len(sample.deals):
        return None
    actions = [str(card) for card in view.legal_cards]
    codes = np.array([CARD_CODES[card] for card in view.legal_cards], np.int64)
    taken = _solved(view, reading, sample, codes)
    if taken is None:
        taken = play_cards(view, reading, sample.deals, codes)
        taken[0] = with_edge(view, view.bidding_side, taken[0])
    scored = _scored(view, taken)
    if view.may_concede:
        score = view.variant.settle_unplayed(view.contract, view.bidding_side, view.team_meld)
        given_up = outcome(view, score)
        scored = np.concatenate([scored, np.broadcast_to(given_up, scored[:, :1].shape)], axis=1)
        actions.append(CONCEDE)
    return rank(actions, scored, sample.weights)


def expected_score(view: View, seed: int) -> float | None:
    """The score that this seat's team can expect for the deal, whoever is to play."""
    sample = sample_deals(view, DEALS, seed)
    if not len(sample.deals):
        return None
    taken = play_cards(view, read(view), sample.deals, np.array([NO_CARD], np.int64))
    return float(np.average(_scored(view, taken)[:, 0, SCORE], weights=sample.weights))


def play_cards(view: View, reading: Reading, deals: Ints, codes: Ints) -> Ints:
    """[0 or 1, deal, card]: the points and tricks that the bidders still take."""
    place = len(view.trick)
    led = CARD_CODES[view.trick[0]] if place else NO_CARD
    pot = card_points(view.trick, view.rules)
    pile = Pile((view.leader + place) % 4, place, led, reading.best, reading.winner, pot)
    public = np.array([[0, 0, 0, 0], reading.melded, reading.barred], np.int64)
    terms = terms_of(view.bidder, reading.trump, view.rules)
    return try_cards(deals, public, terms, pile, codes)


def _solved(view: View, reading: Reading, sample: Sample, codes: Ints) -> Ints | None:
    # The solver counts points, not tricks: it cannot see that an empty trick saves a team's meld.
    if view.tricks_left > EXACT_TRICKS or not all(view.tricks_taken):
        return None
    values, _ = solve_deals(sample.deals, reading.trump, view.leader, view.trick, view.rules, NODES)
    if len(values) < len(sample.deals):
        return None
    points = values[:, codes]
    if view.side != view.bidding_side:
        points = view.points_left - points
    return np.stack([points, np.zeros_like(points)])


def _scored(view: View, taken: Ints) -> Floats:
    team = view.bidding_side
    points, tricks = view.trick_points[team] + taken[0], view.tricks_taken[team] + taken[1]
    return outcomes(
        view, Results(team, view.contract, *swap_for(team, view.team_meld), points, tricks)
    )
