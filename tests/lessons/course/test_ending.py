"""The positions that the strategy lessons end in."""

import re
from itertools import product

import pytest

from game.coach.solver import card_values
from game.rules import CHOICES, Rules, parse_cards, trick_winner
from lessons.course.blocks.playing_out import PlayOut, after_card, best_line, points_taken
from lessons.course.figures import parse_figure
from tests.lessons.course.reading import blocks
from tests.pages import press, soup

STRATEGY = ["as-bidder", "as-partner", "in-defence", "keeping-track"]
# The cards of the reader's team that each lesson's last words say will take a trick.
WINNERS = {
    "drawing-trump": "TH AS",
    "cashing": "AD",
    "forcing": "JH AS",
    "losing-the-lead": "TS",
    "feeding": "JH",
    "giving-little": "AS",
    "guarding": "TS",
    "taking-tricks": "KH",
    "last-trick": "AS JH",
    "setting": "AS",
    "saving-meld": "QC",
}
PLAY_RULES = [
    Rules(must_beat=must_beat, counters=counters)
    for must_beat, counters in product(CHOICES["must_beat"], CHOICES["counters"])
]


@pytest.mark.parametrize("slug", [*STRATEGY, *WINNERS])
def test_the_goal_is_the_solvers_and_only_the_advice_reaches_it(slug):
    for rules in PLAY_RULES:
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


def endings(position, bidder):
    """Every way in which the reader can finish."""
    if position.turn is None:
        yield position
    for each in position.legal_actions:
        yield from endings(after_card(position, each.card, bidder), bidder)


@pytest.mark.parametrize("slug", WINNERS)
def test_every_line_that_reaches_the_goal_wins_with_the_cards_named(slug):
    for rules in PLAY_RULES:
        (block,) = blocks(slug, rules, PlayOut)
        for ending in endings(block.start, block.bidder):
            if points_taken(ending, block.bidder) == block.goal:
                places = [(each, trick_winner(each.cards, block.trump)) for each in ending.tricks]
                won = {
                    each.cards[place] for each, place in places if (each.leader + place) % 2 == 0
                }
                assert won >= set(parse_cards(WINNERS[slug])), rules


@pytest.mark.parametrize("rules", PLAY_RULES, ids=str)
def test_only_the_advice_sets_the_contract(rules):
    (block,) = blocks("setting", rules, PlayOut)
    spare = parse_figure(re.search(r"lose\s\{(.*?)\}", block.body.html)[1])
    for card in block.allowed:
        taken, _ = best_line(after_card(block.start, card, block.bidder), block.bidder)
        assert (taken > spare.value(rules)) == (card == block.advice)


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
