"""The compiled code against the rules engine and the plain `steady` player."""

from dataclasses import replace
from random import Random

import numpy as np

from game.coach.bitview import meld_table, read
from game.coach.encoding import NO_CARD, SUIT_CODES, decode, encode_hand
from game.coach.simulation import contracts
from game.coach.simulation.cards import play_card
from game.coach.simulation.dealing import ANY_MELD, deal_hidden
from game.coach.simulation.playouts import terms_of
from game.coach.simulation.sampling import meld_tables, sample_deals
from game.coach.tactics.strength import meld_points
from game.rules import DECK, Deal, Phase, Rank, Suit, find_meld, team_of
from tests.deals import random_rules
from tests.game.coach.positions import finished, states


def encoded(deal):
    return np.array([[encode_hand(hand) for hand in deal.hands]])


def test_the_meld_table_agrees_with_the_engine():
    random = Random(1)
    for _ in range(150):
        rules, trump = random_rules(random), random.choice(list(Suit))
        rank = random.choice(list(Rank))
        rich = [card for card in DECK if card.suit == trump or card.rank == rank]
        for cards in (DECK, rich) * 5:
            hand = random.sample(cards, 12)
            points = meld_points(encode_hand(hand), meld_table(trump, rules))
            assert points == find_meld(hand, trump, rules).total


def test_a_play_out_is_what_steady_players_would_do():
    for seed in range(80):
        rules = replace(random_rules(Random(seed)), passing=0, throw_in=False)
        deal = Random(seed).choice([each for each in states(seed, rules) if each.melds])
        view, done = deal.view(deal.turn), finished(deal).settlement.bidders
        points, _ = play_card(view, read(view), encoded(deal), NO_CARD).flat
        assert view.trick_points[team_of(deal.bidder)] + points == done.trick_points


def test_a_simulated_contract_passes_and_melds_as_the_table_would():
    for seed in range(40):
        rules = replace(random_rules(Random(seed)), throw_in=False)
        deal = next(each for each in states(seed, rules) if each.phase is Phase.TRUMP)
        done = finished(deal)
        choice = np.array([done.bidder]), np.array([SUIT_CODES[done.trump]])
        terms, tables = terms_of(0, Suit.SPADES, rules), meld_tables(rules)
        result = contracts.play_contracts(encoded(deal), *choice, terms, tables, rules.passing, 0)
        assert result[contracts.TEAM_MELD] == done.settlement.bidders.meld
        assert result[contracts.THEIR_MELD] == done.settlement.defenders.meld
        assert rules.passing or result[contracts.POINTS] == done.settlement.bidders.trick_points


def test_every_sampled_deal_replays_to_the_same_view():
    for seed in range(40):
        rules = replace(random_rules(Random(seed)), passing=0)
        deal = Random(seed).choice(list(states(seed, rules)))
        view = deal.view(deal.turn)
        plays = [play for trick in (*deal.tricks, view) for play in trick.plays]
        sample = sample_deals(view, 8, seed)
        assert 0 < sample.weights.sum() <= 8
        for row in sample.deals.tolist():
            hands = [list(decode(hand)) for hand in row]
            for seat, card in plays:
                hands[seat].append(card)
            twin = Deal(hands, deal.dealer, rules)
            for action in deal.actions:
                twin = twin.after(action)
            assert twin.view(view.seat) == view


def test_samples_keep_the_passed_cards_with_the_partner():
    for seed in range(20):
        rules = replace(random_rules(Random(seed)), passing=4)
        deal = next(each for each in states(seed, rules) if each.melds)
        returned, partner = encode_hand(deal.passes[1].cards), deal.passes[0].giver
        hands = sample_deals(deal.view(deal.bidder), 20, seed).deals[:, partner]
        assert len(hands)
        assert (hands & returned == returned).all()


def test_hidden_cards_are_dealt_evenly_among_the_ways_that_fit():
    # One card each, and the first seat cannot hold card 0: four ways.
    odds = np.array([[0.0, 1, 1], [1, 1, 1], [1, 1, 1]])
    seats = np.array([[1] * 3, [0] * 3, [0] * 3, [ANY_MELD] * 3])
    deals = deal_hidden(
        np.random.default_rng(1), np.arange(3), odds, seats, np.arange(0), 8000, 8000
    )
    ways, counts = np.unique(deals, axis=0, return_counts=True)
    assert ways.tolist() == [[2, 1, 4], [2, 4, 1], [4, 1, 2], [4, 2, 1]]
    assert abs(counts - 2000).max() < 150
