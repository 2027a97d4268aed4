from random import Random

import pytest
from django.test import Client

from game.coach import warming
from game.models import DealRecord, Game
from game.rules import Rules, write_cards
from game.views import review
from tests.deals import fresh_deal, play_randomly
from tests.game.coach.positions import dealt, finished
from tests.pages import press, soup
from tests.tables import (
    HTMX,
    deal_until,
    last_card,
    post,
    seat_of,
    stored_game,
    stored_record,
    url_of,
)


def record(learner, deal):
    return stored_record(learner, deal).played


@pytest.fixture
def played(learner):
    """Random cards make sure that there is something to review."""
    random = Random(3)
    return record(learner, play_randomly(fresh_deal(random), random))


@pytest.fixture
def reviewed(client, played):
    warming.load()
    return press(client, client.get(url_of(played)), "[name=review]")


def test_a_review_waits_behind_a_progress_bar_while_the_coach_gets_ready(
    client, played, monkeypatch
):
    monkeypatch.setattr(review, "is_ready", lambda: False)
    monkeypatch.setattr(review, "warm_up", lambda: None)
    assert soup(client.post(url_of(played), headers=HTMX)).select("[hx-trigger*=delay] progress")


def test_a_review_is_worked_out_once(client, played, reviewed, monkeypatch):
    moments = len(soup(reviewed).select(".moment"))
    assert 1 <= moments <= 3
    assert len(soup(reviewed).select(".chart .mark")) == 13
    monkeypatch.delattr(review, "review_deal")
    again = client.post(url_of(played, "fr"), follow=True)
    assert len(soup(again).select(".moment")) == moments
    assert DealRecord.objects.get().points_lost > 0


def test_a_moment_can_be_tried_again(client, played, reviewed):
    url = soup(reviewed).select_one(".moment a[hx-get]")["href"]
    moment = review.parse_review(DealRecord.objects.get().review).moments[0]
    for action, correct in ((moment.played, "false"), (moment.advice.action, "true")):
        result = soup(client.post(url, {"move": action})).select_one("[data-correct]")
        assert result["data-correct"] == correct
    assert soup(client.post(url, {"move": "?"})).select(".note.error")
    assert client.get(url.replace("/1/", "/9/")).status_code == 404


def test_a_followed_hint_is_on_record_for_the_review(client, learner):
    game = stored_game(learner, deal_until(last_card), help="on_request")
    action = soup(post(client, game, hint="")).select_one("[data-hint]")["data-hint"]
    post(client, game, card=action)
    assert seat_of(game).records.get().advised == [len(game.deal.actions)]


def test_every_step_shows_all_the_hands(client, learner):
    random = Random(1)
    played = record(learner, play_randomly(fresh_deal(random, Rules(passing=3)), random))
    for at, state in enumerate(played.deal.history()):
        page = soup(client.get(f"{url_of(played)}steps/", {"at": at}, headers=HTMX))
        shown = [card["data-card"] for card in page.select(".hand .card, .side .cards .card")]
        assert shown == write_cards(sum(state.hands, ())).split()
    assert "just been dealt" in client.get(f"{url_of(played)}steps/?at=x").text


def test_a_friend_plays_the_same_cards_and_learns_nothing_of_the_sender(client, played):
    link = soup(client.get(url_of(played))).select_one("#link")["value"]
    assert all(str(key) not in link for key in (played.pk, played.game_id))
    friend = Client()
    press(friend, friend.get(link), "[name=start]")
    theirs = Game.objects.exclude(pk=played.game_id).get()
    assert (theirs.deal.dealt, theirs.deal.dealer) == (played.deal.dealt, played.deal.dealer)
    assert theirs.learners.get() != played.game.learners.get()
    cut = friend.get(link[:-20] + "/")
    assert (cut.status_code, len(soup(cut).select("[role=alert]"))) == (404, 1)


def test_a_stranger_sees_none_of_it(played):
    for page in ("", "steps/", "moments/1/"):
        assert Client().get(url_of(played) + page).status_code == 404


@pytest.mark.slow
def test_a_pass_of_cards_is_reviewed_and_can_be_tried_again(client, learner):
    warming.load()
    hand = "AS TS KS JS AH JH 9H JC 9C TD 9D 9D"
    deal = dealt(hand, actions="pass pass 250 pass S", rules=Rules(passing=4))
    url = url_of(stored_record(learner, finished(deal.after("9H 9C 9D 9D"))).played)
    sections = soup(client.post(url, follow=True)).select(".moment")
    (section,) = [each for each in sections if "Passing cards" in each.h2.text]
    again = client.get(section.select_one("[hx-get]")["href"])
    for cards, correct in (("JS KS TS AS", "true"), ("9H 9C 9D JC", "false"), ("AS", "false")):
        tried = press(client, again, "[name=give]", card=cards.split())
        assert soup(tried).select_one("[data-correct]")["data-correct"] == correct
