import gzip

import pytest
from playwright.sync_api import expect

from game.models import Game
from tests.browser.driving import DESKTOP, a_legal_move, phase, swapped, tap, wait_for_table
from tests.tables import bound_by_a_duty, deal_until, illegal_card, stored_game, url_of


@pytest.fixture
def game(learner):
    return stored_game(learner, deal_until(bound_by_a_duty))


def test_a_deal_by_mouse_following_the_advice(open_page):
    page = open_page("/en/", viewport=DESKTOP)
    page.click("[name=first]")
    while phase(page) != "over":
        tap(page, "[name=next]" if phase(page) == "meld" else ".advised")
    expect(page.locator(".outcome")).to_contain_text("more than their bid")


def test_a_deal_by_keyboard_keeps_the_focus_on_the_table(open_page):
    page = open_page("/fr/play/")
    page.locator("[name=start]").press("Enter")
    while phase(page) not in ("score", "over"):
        wait_for_table(page)
        wanted = a_legal_move(page)
        for _ in range(25):
            if page.evaluate("(wanted) => document.activeElement.matches(wanted)", wanted):
                break
            page.keyboard.press("Tab")
        swapped(page, lambda: page.keyboard.press("Enter"))
        assert page.evaluate("document.activeElement.closest('.board') !== null")
    assert Game.objects.get().played.count() == 1


def test_a_deal_without_javascript(open_page, learner):
    page = open_page("/en/play/", java_script_enabled=False)
    page.locator("[name=start]").press("Enter")
    expect(page.locator("[data-hint]")).to_be_visible()
    while phase(page) not in ("score", "over"):
        with page.expect_navigation():
            page.locator(a_legal_move(page)).first.press("Enter")
    assert Game.objects.get().played.count() == 1


def test_a_refusal_points_is_spoken_once_and_links_to_its_lesson_and_back(open_page, game):
    page = open_page(url_of(game))
    card = f"[name=card][value='{illegal_card(game.deal)}']"
    tap(page, card)
    expect(page.locator(card).first).to_be_focused()
    expect(page.locator(".hand .lit").first).to_be_visible()
    spoken = page.locator("#announcer p").all_text_contents()
    assert [line.startswith("Not the") for line in spoken] == [False, True]  # the hint, then this
    assert "♠" not in "".join(spoken)
    page.click("[data-reason] a")
    page.locator(f"main a[href='{url_of(game)}']").first.click()
    assert phase(page) == "play"


def test_the_other_players_cards_arrive_one_by_one(open_page, game):
    page = open_page(url_of(game), reduced_motion="reduce")
    counts = page.evaluate(
        """() => [...Array(40).keys()].map((tick) => {
          for (const each of document.getAnimations()) {
            each.pause();
            each.currentTime = tick * 200;
          }
          return [...document.querySelectorAll('.cross:not(.finished) .laid')]
            .filter((card) => getComputedStyle(card).visibility === 'visible').length;
        })"""
    )
    assert list(dict.fromkeys(counts)) == list(range(len(game.deal.trick) + 1))
    assert counts.count(0) * 0.2 >= 2  # seconds for which the finished trick stays


def test_a_button_far_below_brings_the_felt_back_into_sight(open_page, game):
    page = open_page(url_of(game), viewport={"width": 360, "height": 420})
    tap(page, "#undo")
    expect(page.locator(".status")).to_be_in_viewport()


@pytest.mark.parametrize("language", ["en", "fr"])
def test_trick_advice_and_hand_fit_one_phone_screen(open_page, game, language):
    page = open_page(url_of(game, language))
    wait_for_table(page)
    expect(page.locator("[data-hint]")).to_be_in_viewport(ratio=1)
    for card in page.locator("[name=card]").all():
        expect(card).to_be_in_viewport(ratio=1)
        assert card.bounding_box()["width"] >= 44


def test_a_first_visit_to_the_table_weighs_under_100_kb(open_page, game):
    page = open_page(url_of(game))
    urls = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    bodies = [page.request.get(url).body() for url in {page.url, *urls}]
    assert len(bodies) >= 4
    assert sum(len(gzip.compress(body)) for body in bodies) < 100_000
