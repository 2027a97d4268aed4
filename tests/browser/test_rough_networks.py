import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.browser.driving import a_legal_move, hand, sign_up, swapped, tap, wait_for_table
from tests.conftest import PASSWORD
from tests.tables import bound_by_a_duty, deal_until, stored, stored_game, url_of


@pytest.fixture
def game(learner):
    return stored_game(learner, deal_until(bound_by_a_duty))


@pytest.fixture
def page(open_page, game):
    page = open_page(url_of(game))
    wait_for_table(page)
    return page


def assert_true_table(page, game, moves):
    assert stored(game).step == moves
    assert hand(page) == stored(game).deal.hands[0]


def test_reload_and_back(page, game):
    tap(page, a_legal_move(page))
    page.reload()
    assert_true_table(page, game, 1)
    tap(page, a_legal_move(page))
    page.click(".sections a")
    page.go_back()
    assert_true_table(page, game, 2)
    expect(page.locator(".sections")).to_be_visible()


@pytest.mark.parametrize("pause", [0, 250])
def test_a_double_tap_plays_one_card(page, game, pause):
    box = page.locator(a_legal_move(page)).first.bounding_box()

    def double_tap():
        for _ in range(2):
            page.mouse.click(box["x"] + 20, box["y"] + 30)
            page.wait_for_timeout(pause)

    swapped(page, double_tap)
    assert_true_table(page, game, 1)
    expect(page.locator(".side .note.error")).to_have_count(0)


def test_a_second_tab_is_brought_up_to_date(page, game):
    other = page.context.new_page()
    other.goto(page.url)
    wait_for_table(other)
    tap(page, a_legal_move(page))
    tap(other, f"[name=card][value='{game.deal.view(0).legal_cards[1]}']")
    expect(other.locator(".side .note.error")).to_contain_text("already moved on")
    assert_true_table(other, game, 1)


def test_signing_up_in_another_tab_does_not_stop_the_game(page, game):
    other = page.context.new_page()
    other.goto("/en/accounts/signup/")
    sign_up(other, "new@example.org", PASSWORD)
    tap(page, a_legal_move(page))
    assert_true_table(page, game, 1)


def test_an_expired_login_leads_back_to_the_table(page, game, learner, user):
    learner.user = user
    learner.save()
    Session.objects.all().delete()
    page.locator(a_legal_move(page)).first.click()
    expect(page.locator("main")).to_contain_text("no longer logged in")
    page.fill("[name=login]", user.email)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    assert_true_table(page, game, 0)


def answer_is_lost(route):
    route.fetch()
    route.abort()


@pytest.mark.parametrize(
    "fault",
    [lambda route: route.abort(), answer_is_lost, lambda route: route.fulfill(status=502)],
    ids=["dropped", "answer lost", "server down"],
)
def test_a_failed_move_can_be_sent_again_and_is_played_once(page, game, errors, fault):
    page.route(page.url, fault, times=1)
    page.locator(a_legal_move(page)).first.click()
    expect(page.locator("#trouble")).to_contain_text("Your progress is safe")
    assert "Failed to load resource" in errors[0] or "htmx" in errors[0]
    errors.clear()
    tap(page, "#trouble button")
    expect(page.locator("#trouble")).to_be_hidden()
    assert_true_table(page, game, 1)
