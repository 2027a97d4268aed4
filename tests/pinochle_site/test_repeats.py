"""The same form sent twice, as a browser without JavaScript sends it on a double tap."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from copy import deepcopy
from urllib.parse import urlencode

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client

from game.models import Game
from pinochle_site.accounts.models import Learner, User
from tests.conftest import PASSWORD
from tests.pages import form_values, soup

pytestmark = pytest.mark.django_db(transaction=True)
SIGN_UP = {"email": "odile@example.org", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture(autouse=True)
def empty_cache():
    yield
    cache.clear()


@pytest.fixture
def browser():
    return Client(enforce_csrf_checks=True)


def body_of(browser, url, **typed):
    return urlencode(form_values(soup(browser.get(url)).select_one("main form")) | typed, True)


def send(browser, url, body):
    return browser.post(url, body, "application/x-www-form-urlencoded")


def twin_of(browser):
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = deepcopy(browser.cookies)
    return twin


def test_posts_at_the_same_moment_start_one_game_and_all_reach_it(browser):
    body = body_of(browser, "/en/play/", start="")

    def tap(twin):
        with closing(connection):
            return twin.get(send(twin, "/en/play/", body)["Location"]).status_code

    with ThreadPoolExecutor(4) as taps:
        assert set(taps.map(tap, [twin_of(browser) for _ in range(4)])) == {200}
    assert Game.objects.count() == Learner.objects.count() == 1


@pytest.mark.parametrize("first_answer_arrived", [False, True])
def test_a_second_sign_up_gets_the_firsts_login(browser, first_answer_arrived):
    send(browser, "/en/play/", body_of(browser, "/en/play/", start=""))
    body = body_of(browser, "/en/accounts/signup/", **SIGN_UP)
    send(browser if first_answer_arrived else twin_of(browser), "/en/accounts/signup/", body)
    assert send(browser, "/en/accounts/signup/", body)["Location"] == "/en/progress/"
    assert browser.get(User.objects.get().learner.games.get().get_absolute_url()).status_code == 200


def test_another_browser_is_never_handed_the_answer(browser):
    body, other = body_of(browser, "/en/accounts/signup/", **SIGN_UP), twin_of(Client())
    other.get("/en/accounts/signup/")
    send(browser, "/en/accounts/signup/", body)
    assert send(other, "/en/accounts/signup/", body).status_code == 403


def test_the_same_choice_after_another_is_meant(browser):
    page = soup(browser.get("/en/accounts/"))
    token = {"csrfmiddlewaretoken": page.select_one("[name=csrfmiddlewaretoken]")["value"]}
    for zone in ("UTC", "Europe/Paris", "UTC"):
        send(browser, "/en/accounts/", urlencode(token | {"time_zone": zone}))
        assert Learner.objects.get().time_zone == zone
