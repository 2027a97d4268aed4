import re

import pytest
from playwright.sync_api import expect

from game.rules import Suit, find_meld, legal_plays, parse_cards
from lessons.models import Answer
from tests.browser.driving import settle, sign_up
from tests.conftest import PASSWORD


def question(page):
    settle(page)
    found = page.locator("#question")
    hand, trick = (parse_cards(found.get_attribute(name)) for name in ("data-hand", "data-trick"))
    return hand, trick, Suit(found.get_attribute("data-trump"))


def test_a_round_of_legal_cards_by_tapping(open_page):
    page = open_page("/fr/quizzes/trick/")
    for _ in range(10):
        for card in set(legal_plays(*question(page))):
            for box in page.locator(f"[name=card][value='{card}']").all():
                box.check()
        page.click("#question button")
        expect(page.locator("[data-correct=true]")).to_be_visible()
        page.click("[data-next]")
        expect(page.locator("[data-correct]")).to_have_count(0)
    expect(page.locator("#question")).to_have_count(0)
    assert Answer.objects.filter(correct=True).count() == 10


def test_a_guests_answer_joins_the_account_at_sign_up(open_page):
    page = open_page("/en/quizzes/meld/")
    hand, _, trump = question(page)
    page.fill("[name=total]", f" {find_meld(hand, trump).total} pts")
    page.press("[name=total]", "Enter")
    expect(page.locator("#announcer")).to_contain_text("That’s right")
    page.goto("/en/accounts/signup/")
    sign_up(page, "new@example.org", PASSWORD)
    assert Answer.objects.get().learner.user.email == "new@example.org"


def test_a_glossary_word_opens_in_place(open_page):
    page = open_page("/en/lessons/beating/")
    page.click(".term >> nth=0")
    expect(page.locator(".meaning:popover-open")).to_be_in_viewport()


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_aid_prints_on_one_sheet(open_page, language):
    page = open_page(f"/{language}/rules/aid/")
    margin = dict.fromkeys(("top", "right", "bottom", "left"), "1cm")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper, margin=margin))) == 1
