"""The positions that the strategy lessons end in."""

from itertools import product

import pytest

from game.coach.solver import card_values
from game.rules import CHOICES, Rules
from lessons.course.blocks.playing_out import PlayOut, after_card, best_line
from tests.lessons.course.reading import blocks
from tests.pages import press, soup

STRATEGY = ["as-bidder", "as-partner", "in-defence", "keeping-track"]


@pytest.mark.parametrize("slug", STRATEGY)
def test_the_goal_is_the_solvers_and_only_the_advice_reaches_it(slug):
    for must_beat, counters in product(CHOICES["must_beat"], CHOICES["counters"]):
        rules = Rules(must_beat=must_beat, counters=counters)
        (position,) = blocks(slug, rules, PlayOut)
        start = position.start
        exact = card_values(start.hands, start.trump, start.leader, start.trick, rules).points
        assert position.goal == exact[position.advice] == max(exact.values())
        assert exact[position.mistake] < position.goal
        for card in position.allowed:
            reached = (
                best_line(after_card(start, card, position.bidder), position.bidder)[0]
                == position.goal
            )
            assert reached == (card == position.advice), (card, rules)


def play(client, page, *cards):
    for card in cards:
        page = press(client, page, f".ending button[value={card!r}]")
    return page


def test_the_tempting_mistake_falls_short_and_can_be_tried_again(client, db):
    page = play(client, client.get("/en/lessons/as-bidder/"), "AS", "AH", "9H")
    assert "and 70 was possible" in soup(page).select_one("[data-correct=false]").text
    page = play(client, press(client, page, "[name=restart]"), "AH", "AS", "9H")
    assert "Your team took 70" in soup(page).select_one("[data-correct=true]").text


def test_an_illegal_card_stays_in_the_hand_with_its_reason(client, db):
    page = play(client, client.get("/en/lessons/keeping-track/"), "TS", "TD")
    assert "you can follow suit, so you must" in soup(page).select_one(".exercise .tip").text
    assert [each["value"] for each in soup(page).select(".ending button")] == ["JC", "TD"]
    assert soup(play(client, page, "JC", "TD")).select_one("[data-correct=false]")


def test_hidden_hands_do_not_reach_the_page(client):
    table = soup(client.get("/en/lessons/keeping-track/")).select_one(".ending")
    assert [each["data-card"] for each in table.select("[data-card]")] == ["TS", "JC", "TD"]
