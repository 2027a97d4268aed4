"""Whatever the text, the strict readers give a value that writes back, or a ValueError."""

from random import Random

from hypothesis import given
from hypothesis import strategies as st

from game.rules import Rules, parse_cards, parse_deal, parse_rules, write_cards, write_deal
from tests.deals import fresh_deal, play_randomly, random_action
from tests.fuzzing import any_text, attempt, damaged, quick

RULES = Rules(passing=3, throw_in=True, minimum_bid=200)
DEAL = play_randomly(fresh_deal(Random(1), RULES), Random(1))
STATES = list(DEAL.history())


@quick
@given(any_text | damaged(write_deal(DEAL)) | damaged(write_deal(STATES[6])))
def test_deals(text):
    deal, error = attempt(parse_deal, text)
    assert str(error) if error else parse_deal(write_deal(deal)) == deal


@quick
@given(st.sampled_from(STATES[:12]), st.data())
def test_an_accepted_action_can_be_stored(state, data):
    action = data.draw(any_text | damaged(random_action(state.view(state.turn), Random(1))))
    deal, error = attempt(state.after, action)
    assert error.reason if error else parse_deal(write_deal(deal)) == deal


@quick
@given(any_text | damaged(str(RULES)))
def test_rules(text):
    rules, error = attempt(parse_rules, text)
    assert str(error) if error else parse_rules(str(rules)) == rules


@quick
@given(any_text | damaged("AS TS KH 9C"))
def test_cards(text):
    cards, error = attempt(parse_cards, text)
    assert "is not a card" in str(error) if error else write_cards(cards).split() == text.split()
