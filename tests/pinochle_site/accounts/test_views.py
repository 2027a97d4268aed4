"""The account page's time zone, and deleting for good."""

import pytest
from django.test import Client

from game.table import begin
from pinochle_site.accounts.models import Learner, User
from tests.conftest import PASSWORD
from tests.pages import press, soup
from tests.pinochle_site.histories import give_history, row_counts

pytestmark = pytest.mark.django_db


def delete(client, **typed):
    return press(client, client.get("/en/accounts/delete/"), "[name=delete]", **typed)


def test_a_visitor_can_choose_a_time_zone_and_give_it_up(client):
    for zone in ("America/Toronto", ""):
        response = client.post("/fr/accounts/", {"time_zone": zone}, follow=True)
        assert soup(response).select_one("option[selected]")["value"] == zone
        assert Learner.objects.get().time_zone == zone


def test_an_unknown_time_zone_is_refused(client):
    response = client.post("/en/accounts/", {"time_zone": "Mars/Olympus"})
    assert soup(response).select_one("[role=alert]")
    assert not Learner.objects.exists()


def test_deleting_an_account_leaves_no_row_of_it(client, learner):
    begin(learner)
    before, own = row_counts(), Client()
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    own.post("/en/accounts/signup/", {"email": "odile@example.org"} | passwords)
    give_history(own, Learner.objects.create(user=User.objects.get()))

    assert soup(delete(own, password="a guess")).select_one("[role=alert]")
    assert User.objects.exists()
    assert "Everything has been deleted." in delete(own, password=PASSWORD).text
    assert row_counts() == before


def test_a_guest_deletes_with_no_password(client, learner):
    give_history(client, learner)
    client.post("/en/accounts/delete/")
    assert Learner.objects.exists()
    delete(client)
    assert not Learner.objects.exists()
    assert "Everything has been deleted." in delete(client).text
