from random import Random

import pytest

from game.rules import (
    IllegalMove,
    Rules,
    Suit,
    find_meld,
    judge_play,
    parse_card,
    parse_cards,
    parse_rules,
    score_deal,
)
from tests.deals import each_game, play_randomly, random_rules
from tests.game.coach.positions import HEARTS, TABLE, dealt


@each_game
def test_rules_survive_being_written(variant):
    for seed in range(200):
        rules = random_rules(Random(seed), variant)
        assert parse_rules(str(rules)) == rules


@pytest.mark.parametrize(
    "fields", [{"minimum_bid": 255}, {"passing": 2}, {"doubles": 1}, {"target": 1500.0}]
)
def test_a_senseless_rule_is_refused_by_name(fields):
    with pytest.raises(ValueError, match=next(iter(fields))):
        Rules(**fields)


@pytest.mark.parametrize(
    ("card", "trick", "reason"),
    [("9S", "KS", "follows"), ("9S", "KS JH", "follows_trumped"), ("9H", "KH", "must_beat")],
)
def test_with_no_duty_to_beat_in_a_side_suit_the_duties_in_trump_stay(card, trick, reason):
    hand, rules = parse_cards("AS 9S AH 9H"), Rules(must_beat="trump")
    assert judge_play(parse_card(card), hand, parse_cards(trick), Suit("H"), rules).reason == reason


def test_a_double_run_has_no_spare_cards():
    hand = parse_cards("AS TS KS QS JS") * 2
    assert find_meld(hand, Suit("S"), Rules(run_extras=True)).total == 300
    assert find_meld(hand, Suit("S"), Rules(run_extras=True, doubles=True)).total == 1500


@pytest.mark.parametrize(
    ("all_pass", "contract"), [("dealer", 250), ("less_10", 240), ("less_50", 200)]
)
def test_a_stuck_dealer_may_have_it_cheaper_but_nobody_can_bid_that(all_pass, contract):
    rules = Rules(all_pass=all_pass)
    assert dealt(*TABLE, actions="pass pass pass", rules=rules).auction.contract == contract
    assert dealt(*TABLE, actions="pass pass", rules=rules).auction.lowest_bid == 250


def test_with_a_redeal_the_dealer_speaks_and_a_fourth_pass_moves_the_deal_on():
    deal = dealt(*TABLE, actions="pass pass pass", rules=Rules(all_pass="redeal"), totals=(10, 20))
    assert (deal.after("250").phase, deal.after("250").turn) == ("trump", 3)
    void = deal.after("pass")
    following = void.next_deal(deal.dealt)
    assert (void.scores, following.dealer, following.totals) == ((0, 0), 0, (10, 20))


def test_five_nines_may_ask_for_a_new_deal_from_the_same_dealer_as_a_first_call_only():
    deal = dealt("9S 9S 9H 9H 9C AS TS KS QS JS AH TH", rules=Rules(misdeal=True))
    assert (deal.after("redeal").scores, deal.after("redeal").next_deal(deal.dealt).dealer) == (
        (0, 0),
        3,
    )
    later = deal.after("250").after("260").after("pass").after("pass")
    for refused in (later, deal.after("pass"), dealt("9S 9S 9H 9H 9C AS TS KS QS JS AH TH")):
        with pytest.raises(IllegalMove, match="cannot_redeal"):
            refused.after("redeal")


def test_the_moon_pays_its_figure_for_every_trick_and_otherwise_loses_it():
    rules = Rules(moon=500, throw_in=True)
    assert rules.settle(300, 0, (100, 60), (250, 0), (12, 0), moon=True).scores == (600, 0)
    assert rules.settle(300, 0, (100, 60), (250, 0), (11, 1), moon=True).scores == (-500, 60)
    deal = dealt(*TABLE, actions=f"{HEARTS} moon", rules=rules)
    assert (deal.turn, len(deal.legal_actions)) == (0, 12)
    assert play_randomly(deal, Random(1)).scores[0] == -500
    with pytest.raises(IllegalMove, match="cannot_moon"):
        dealt(*TABLE, actions=f"{HEARTS} moon")


def test_only_the_first_lead_must_be_a_trump():
    deal = dealt(*TABLE, actions=HEARTS, rules=Rules(first_lead="trump"))
    with pytest.raises(IllegalMove, match="must_lead_trump"):
        deal.after("AS")
    second = play_randomly(deal.after("AH"), Random(1), lambda state: state.tricks)
    assert len(second.legal_actions) == 11


def test_the_other_rules_of_scoring():
    figures = 250, (100, 60), (250, 0), (11, 1)
    assert [score_deal(*figures, Rules(save_meld=each))[1] for each in ("trick", "counter")] == [
        60,
        0,
    ]
    both = parse_cards("QS QS JD JD AS AS AH AH AD AD AC AC")
    assert find_meld(both, Suit.HEARTS, Rules(double_pinochle=True)).total == 300 + 200
    winners = [Rules(bidder_out=True).winner((1500, 1600), 0, made) for made in (True, False)]
    assert winners == [0, None]
