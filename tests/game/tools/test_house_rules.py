from dataclasses import asdict
from random import Random

import pytest
from django.contrib.sessions.models import Session
from django.utils import translation

from game.models import rules_of
from game.rules import CHOICES, SCHOOL, Rules
from game.tools.questions import presets
from game.words.house import describe_rule, describe_rules
from pinochle_site.accounts.models import Learner
from tests.deals import random_rules
from tests.pages import press, soup

pytestmark = pytest.mark.django_db
URL = "/en/tools/house-rules/"


def saved():
    learner = Learner.objects.get()
    return rules_of(learner), learner.in_tens


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_value_of_every_rule_has_its_own_sentence(language):
    with translation.override(language):
        said = [describe_rule(name, Rules(**{name: v})) for name in CHOICES for v in CHOICES[name]]
    assert len(set(said)) == len(said)


def test_only_differences_are_described():
    assert describe_rules(SCHOOL) == []
    assert describe_rules(Rules(target=1000)) == ["The game is played to 1,000 points."]


def test_the_questions_set_every_rule(client):
    random = Random(1)
    for _ in range(5):
        rules = random_rules(random)
        page = press(client, client.get(URL), "[name=save]", **asdict(rules))
        assert saved() == (rules, False)
        press(client, page, "[name=save]")
        assert saved() == (rules, False)


def test_each_preset_and_the_way_back(client):
    for preset in presets():
        page = press(client, client.get(URL), f".tile [value='{preset.house}']")
        assert saved() == (preset.house.rules, preset.house.in_tens)
    press(client, page, "[value=school]")
    assert saved() == (SCHOOL, False)


def test_tens_with_other_counters_are_refused_and_the_answers_kept(client):
    page = press(
        client, client.get(URL), "[name=save]", counters="classic", in_tens=True, passing=3
    )
    assert "fractions of a point" in soup(page).select_one("[role=alert]").text
    assert not Learner.objects.exists()
    press(client, page, "[name=save]", in_tens=False)
    assert saved() == (Rules(counters="classic", passing=3), False)


def test_a_link_shows_the_rules_and_only_a_post_adopts_them(client):
    page = press(client, client.get(URL), "[name=save]", passing=4, in_tens=True)
    link = soup(page).select_one("#link")["value"]
    Learner.objects.all().delete()
    Session.objects.all().delete()
    client.cookies.clear()
    page = client.get(link)
    assert "receives 4 cards" in soup(page).select_one("#shared").text
    assert not Learner.objects.exists()
    assert not Session.objects.exists()
    press(client, page, "[name=rules]")
    assert saved() == (Rules(passing=4), True)


@pytest.mark.parametrize("code", ["", "passing-5", "doubles.doubles", "counters-fives.tens", "\0"])
def test_a_bad_link_is_refused(client, code):
    for send in (client.get, client.post):
        assert soup(send(URL, {"rules": code})).select_one("[role=alert]")
    assert not Learner.objects.exists()


def test_a_bad_answer_is_refused(client):
    page = press(client, client.get(URL), "[name=save]", minimum_bid="255", target="\0")
    assert len(soup(page).select("[role=alert] p")) == 2
    assert not Learner.objects.exists()
