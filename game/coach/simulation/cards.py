"""Weigh the cards open to a seat, and foresee a deal's score."""

import numpy as np

from game.rules import CONCEDE, HAND_SIZE, View, card_points, parse_card, swap_for

from ..bitview import Reading, read
from ..compiling import Floats, Ints
from ..encoding import CARD_CODES, CODES, NO_CARD
from ..ranking import DEALS
from ..solver.batch import solve_deals
from .outcomes import MADE, SCORE, Results, Trial, outcome, outcomes, with_edge
from .playouts import LOG_WIDTH, Pile, terms_of, try_card
from .sampling import Sample, sample_deals

SOLVED_TRICKS = 8  # with this few tricks left, as many deals as the budget allows are solved too
NODES = 150  # the solver's budget, for each deal of the sample
FEWEST_SOLVED = 20
SOLVED_SHARE = 0.5  # of the weight, since the solver overrates what only open cards would show


def try_cards(view: View, seed: int, size: int) -> Trial | None:
    sample, reading = sample_deals(view, size, seed), read(view)
    if not len(sample.deals):
        return None
    played, solved = sample.deals, _solved(view, reading, sample.deals, NODES * size)
    sample = _with_first_again(sample, len(solved))

    def score(action: str) -> Floats:
        if action == CONCEDE:
            unplayed = view.variant.settle_unplayed(view.contract, view.side, view.team_meld)
            return np.tile(outcome(view, unplayed), (len(sample.deals), 1))
        code = CARD_CODES[parse_card(action)]
        taken = play_card(view, reading, played, code)
        taken[0] = with_edge(view, view.bidding_side, taken[0])
        exact = np.stack([solved[:, code], np.zeros(len(solved), np.int64)])
        return _scored(view, np.concatenate([taken, exact], axis=1))

    return Trial(sample, list(map(str, view.legal_actions)), score)


def foresee(view: View, seed: int) -> tuple[float, float] | None:
    """The score that this seat's team can expect, and the contract's chance, whoever is to play."""
    sample = sample_deals(view, DEALS, seed)
    if not len(sample.deals):
        return None
    taken = play_card(view, read(view), sample.deals, NO_CARD)
    score = np.average(_scored(view, taken)[:, SCORE], weights=sample.weights)
    taken[0] = with_edge(view, view.bidding_side, taken[0])  # as in a hint's chance
    chance = np.average(_scored(view, taken)[:, MADE], weights=sample.weights)
    return float(score), min(1.0, float(chance))


def play_card(
    view: View, reading: Reading, deals: Ints, code: int, logs: Ints | None = None
) -> Ints:
    """[0 or 1, deal]: the points and tricks that the bidders still take after this card."""
    place = len(view.trick)
    led = CARD_CODES[view.trick[0]] if place else NO_CARD
    pot = card_points(view.trick, view.rules)
    pile = Pile((view.leader + place) % 4, place, led, reading.best, reading.winner, pot)
    public = np.array([[0, 0, 0, 0], reading.melded, reading.barred], np.int64)
    terms = terms_of(view.bidder, reading.trump, view.rules)
    if logs is None:
        logs = np.empty((1, HAND_SIZE, LOG_WIDTH), np.int64)
    return try_card(deals, public, terms, pile, code, logs)


def _solved(view: View, reading: Reading, deals: Ints, nodes: int) -> Ints:
    """[deal, card]: the points that the bidders still take, for the first deals or for none."""
    # The solver counts points, not tricks: it cannot see that an empty trick saves a team's meld.
    if view.tricks_left <= SOLVED_TRICKS and all(view.tricks_taken):
        points, _ = solve_deals(deals, reading.trump, view.leader, view.trick, view.rules, nodes)
        if len(points) >= min(FEWEST_SOLVED, len(deals)):
            return points if view.side == view.bidding_side else view.points_left - points
    return np.empty((0, CODES), np.int64)


def _with_first_again(sample: Sample, count: int) -> Sample:
    """The sample followed by its first deals, which get their share of the weight."""
    if not count:
        return sample
    whole, part = sample.weights.sum(), sample.weights[:count].sum()
    share = SOLVED_SHARE * part / (part + FEWEST_SOLVED)
    worth = min(whole, 1 / (share**2 / part + (1 - share) ** 2 / whole))
    weights = sample.weights * (1 - share) / whole, sample.weights[:count] * share / part
    deals = np.concatenate([sample.deals, sample.deals[:count]])
    return Sample(deals, np.concatenate(weights) * worth)


def _scored(view: View, taken: Ints) -> Floats:
    team = view.bidding_side
    points, tricks = view.trick_points[team] + taken[0], view.tricks_taken[team] + taken[1]
    return outcomes(
        view, Results(team, view.contract, *swap_for(team, view.team_meld), points, tricks)
    )
