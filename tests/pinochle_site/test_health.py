from threading import Event

import pytest
from django.db import OperationalError, connection

from game.coach import warming
from tests.conftest import PASSWORD

pytestmark = pytest.mark.django_db


def test_healthz_answers_in_plain_http_on_a_hosted_site(client, settings):
    settings.SECURE_SSL_REDIRECT = True
    response = client.get("/healthz")
    assert (response.status_code, response.json()["database"]) == (200, "ok")


def test_healthz_reports_a_database_that_is_down(client):
    def fail(*query):
        raise OperationalError

    with connection.execute_wrapper(fail):
        response = client.get("/healthz")
    assert (response.status_code, response.json()["database"]) == (503, "down")


def test_healthz_reports_the_coach(client, monkeypatch):
    for name in ("_ready", "_failed"):
        monkeypatch.setattr(warming, name, Event())
    states = [client.get("/healthz").json()["coach"]]
    for event in (warming._failed, warming._ready):
        event.set()
        states.append(client.get("/healthz").json()["coach"])
    assert states == ["starting", "failed", "ready"]


@pytest.mark.rate_limited
@pytest.mark.django_db(transaction=True)
def test_a_full_disk_is_a_503_and_downloads_go_on(client, learner, user):
    def full(execute, sql, *details):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            raise OperationalError("database or disk is full")
        return execute(sql, *details)

    client.raise_request_exception = False
    with connection.execute_wrapper(full):
        health = client.get("/healthz")
        login = client.post("/en/accounts/login/", {"login": user.email, "password": PASSWORD})
        assert (health.status_code, health.json()["database"]) == (503, "unwritable")
        assert login.status_code == client.post("/en/play/", {"start": ""}).status_code == 503
        assert client.get("/en/accounts/download/").json()["format"] == "pinochle-school"
        assert client.get("/en/lessons/").status_code == 200
