"""The engine takes its seats, deck, meld and bids from the variant, and assumes none of them."""

import pickle
from dataclasses import replace
from random import Random

import pytest

from game.rules import (
    SCHOOL,
    Bid,
    Deal,
    IllegalMove,
    Rules,
    Suit,
    find_meld,
    parse_cards,
    parse_deal,
    parse_rules,
    write_deal,
)
from game.sharing import parse_link, write_link
from tests.deals import THREE_ALONE, TRIPLE_DECK

pytestmark = pytest.mark.usefixtures("made_up_games")
each_game = pytest.mark.parametrize("variant", [THREE_ALONE, TRIPLE_DECK], ids=repr)


@each_game
@pytest.mark.parametrize("seed", range(5))
def test_any_legal_action_leads_on_to_a_score_for_each_side(variant, seed):
    random, rules = Random(seed), Rules.of(variant)
    deal = Deal(variant.shuffled_hands(random), seed % len(variant.seats), rules)
    while actions := deal.legal_actions:
        deal = deal.after(random.choice(actions[:2] if deal.phase == "auction" else actions))
    assert len(deal.tricks) == variant.hand_size
    assert sum(tally.trick_points for tally in deal.score.tallies) == rules.trick_points
    assert len(deal.scores) == len(deal.totals_after) == len(variant.sides)
    assert parse_deal(write_deal(deal)) == deal
    assert parse_link(write_link(deal)).dealt == deal.dealt


def test_rules_are_written_beside_their_games_own_defaults():
    rules = parse_rules("variant-triple.target-1000")
    assert (rules.variant, rules.minimum_bid, rules.doubles) == (TRIPLE_DECK, 500, True)
    assert str(rules) == "variant-triple.target-1000"
    assert parse_rules(str(plain := replace(rules, doubles=False))) == plain
    assert pickle.loads(pickle.dumps(rules)) == rules
    assert parse_rules("variant-single") == SCHOOL


@pytest.mark.parametrize(
    "text", ["variant-bridge", "variant-alone.passing-3", "doubles.variant-alone"]
)
def test_an_unknown_game_or_a_rule_that_cannot_apply_is_refused(text):
    with pytest.raises(ValueError, match=r"variant-|not a game|no partners"):
        parse_rules(text)


@pytest.mark.parametrize(("copies", "total"), [(1, 40), (2, 300), (3, 600)])
def test_meld_is_paid_by_the_number_of_copies(copies, total):
    hand = parse_cards("QS JD") * copies
    assert find_meld(hand, Suit.HEARTS, Rules.of(TRIPLE_DECK)).total == total


def test_bids_climb_the_ladder():
    deal = Deal(TRIPLE_DECK.shuffled_hands(Random(0)), rules=Rules.of(TRIPLE_DECK)).after(Bid(590))
    assert deal.legal_actions[:4] == (Bid(None), Bid(600), Bid(650), Bid(700))
    with pytest.raises(IllegalMove, match="bid_not_tens"):
        deal.after("610")


@pytest.mark.parametrize(
    ("totals", "winner"), [((1500, 1600, 0), 0), ((0, 1500, 1600), 2), ((0, 1500, 1500), None)]
)
def test_the_bidders_win_first_and_then_the_highest(totals, winner):
    assert THREE_ALONE.winner(totals, bidding_side=0, target=1500) == winner
