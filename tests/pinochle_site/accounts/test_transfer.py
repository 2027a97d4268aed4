"""Download and import, through the account page."""

import json
from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client

from game.models import Game, PlayedDeal
from game.table import begin
from game.table.stages import Stage, stage_of
from game.transfer import DEAL_FIELDS, GAME_FIELDS, export_games, read_game
from pinochle_site.accounts.models import Learner
from pinochle_site.accounts.transfer import import_learner, read_export
from tests.deals import fresh_deal, random_rules
from tests.pages import soup
from tests.pinochle_site.histories import give_history, holdings, row_counts, step

pytestmark = pytest.mark.django_db


@pytest.fixture
def export(client, learner):
    give_history(client, learner)
    response = client.get("/en/accounts/download/")
    assert response["Content-Disposition"].startswith('attachment; filename="pinochle-')
    return response.json()


def upload(client, content, language="en"):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    file = SimpleUploadedFile("mine.json", content)
    return client.post(f"/{language}/accounts/import/", {"file": file}, follow=True)


def refusal(response):
    found = soup(response).select_one("#import [role=alert]")
    return found and found.text


def test_a_second_learner_gets_a_whole_copy_and_the_first_loses_nothing(learner, export):
    before, other = holdings(learner), Client()
    assert "has been imported" in upload(other, export).text
    copy = Learner.objects.exclude(pk=learner.pk).get()
    assert holdings(copy) == holdings(learner) == before
    assert copy.skill_totals.count() == learner.skill_totals.count() > 0
    game = copy.games.get()
    assert other.get(game.get_absolute_url()).status_code == 200
    assert other.get(game.played.get().get_absolute_url()).status_code == 200


def test_importing_twice_adds_nothing(client, export):
    other = Client()
    upload(other, export)
    before = row_counts()
    for each in (other, client):
        assert "was here already" in upload(each, export).text
    assert row_counts() == before


def test_an_old_copy_never_takes_a_game_back(client, learner, export):
    step(learner.games.get())
    before = holdings(learner)
    upload(client, export)
    assert holdings(learner) == before


def test_an_account_exports_its_address_and_no_password(client, user):
    client.force_login(user)
    response = client.get("/en/accounts/download/")
    assert response.json()["account"]["email"] == user.email
    assert user.password not in response.text


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda export: b"", "empty"),
        (lambda export: b"\x89PNG\r\n\x1a\n\x00", "not downloaded from"),
        (lambda export: b"[" * 100_000, "not downloaded from"),
        (lambda export: {"games": []}, "not downloaded from"),
        (lambda export: json.dumps(export).encode()[:-200], "cut off"),
        (lambda export: export | {"version": 2}, "newer version"),
        (lambda export: export | {"preferences": {}}, "settings"),
        (lambda export: export | {"games": [export["games"][0] | {"played": 1}]}, "A game"),
        (lambda export: export | {"games": [export["games"][0] | {"over": True}]}, "A game"),
        (lambda export: export | {"course": export["course"] | {"puzzles": [1]}}, "lessons"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(export, spoil, cause):
    before = row_counts()
    assert cause in refusal(upload(Client(), spoil(export)))
    assert row_counts() == before


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 2)):
            yield from places(value[key], (*path, key))


def test_any_one_wrong_value_is_refused_or_harmless(client, learner, export):
    random = Random(0)
    wrong = [None, True, -1, 10**30, 1.5, "", "\x00", "\ud800", "0001-01-01T00:00+09:00", [[]], {}]
    for *path, last in filter(None, places(export)):
        for value in random.sample(wrong, 3):
            spoilt = inner = deepcopy(export)
            for key in path:
                inner = inner[key]
            inner[last] = value
            with suppress(ValidationError), transaction.atomic():
                read = read_export(json.dumps(spoilt).encode())
                learner.games.all().delete()
                import_learner(learner, read)
                for url in ("/en/progress/", *(g.get_absolute_url() for g in learner.games.all())):
                    assert client.get(url).status_code == 200, (path, last, value)


def test_a_game_can_be_moved_at_any_moment_under_any_rules(learner):
    random = Random(3)
    for kind in ("game", "single", "single", "first", "test"):
        deal = fresh_deal(random, random_rules(random))
        game = begin(learner, kind, deal, help="none")
        while True:
            (data,) = json.loads(json.dumps(export_games(learner)))
            assert read_game(data).game.text == game.text
            if stage_of(game) is Stage.OVER or game.number > 1:
                break
            step(game)
        game.delete()


@pytest.mark.parametrize(
    ("model", "exported", "left_out"),
    [
        (Game, GAME_FIELDS, {"id", "learner", "step"}),
        (PlayedDeal, DEAL_FIELDS, {"id", "game", "review"}),
        (Learner, Learner.PREFERENCES, {"id", "user", "last_active"}),
    ],
)
def test_no_new_field_is_forgotten(model, exported, left_out):
    assert {field.name for field in model._meta.concrete_fields} - set(exported) == left_out
