from random import Random

import pytest

from game.rules import Rules, Suit, find_meld, judge_play, parse_card, parse_cards, parse_rules
from tests.deals import random_rules


def test_rules_survive_being_written():
    for seed in range(200):
        rules = random_rules(Random(seed))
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
