import pytest
from django.core.exceptions import ValidationError

from pinochle_site import invitations
from pinochle_site.accounts.names import NameField, same_name


@pytest.mark.parametrize(
    ("listens", "asked_as", "allowed", "own", "link", "reaches"),
    [
        ("0.0.0.0", "127.0.0.1:8000", "*", "192.168.1.7", "http://192.168.1.7:8000/x/", True),
        ("0.0.0.0", "localhost", "*", "192.168.1.7", "http://192.168.1.7/x/", True),
        ("0.0.0.0", "0.0.0.0:80", "*", "192.168.1.7", "http://192.168.1.7:80/x/", True),
        ("0.0.0.0", "den.local:8000", "*", "192.168.1.7", "http://den.local:8000/x/", True),
        ("0.0.0.0", "localhost:8000", "*", "", "http://localhost:8000/x/", False),
        ("0.0.0.0", "localhost", "localhost", "192.168.1.7", "http://localhost/x/", False),
        ("127.0.0.1", "127.0.0.1:8000", "*", "192.168.1.7", "http://127.0.0.1:8000/x/", False),
        ("::1", "[::1]:8000", "*", "192.168.1.7", "http://[::1]:8000/x/", False),
    ],
)
def test_a_link_names_the_address_that_others_can_reach(
    rf, settings, monkeypatch, listens, asked_as, allowed, own, link, reaches
):
    settings.ALLOWED_HOSTS = [allowed]
    monkeypatch.setattr(invitations, "home_address", lambda: own)
    request = rf.get("/", SERVER_NAME=listens, HTTP_HOST=asked_as)
    assert invitations.invitation(request, "/x/") == (link, reaches)


def test_a_public_site_gives_its_own_address_even_on_loopback(rf, settings):
    settings.ALLOWED_HOSTS, settings.PUBLIC_ORIGIN = ["*"], "https://cards.example.org"
    found = invitations.invitation(rf.get("/", HTTP_HOST="localhost"), "/x/")
    assert found == ("https://cards.example.org/x/", True)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Jean   Paul\n", "Jean Paul"),
        ("Zoe\u0301", "Zoé"),
        ("\u202eAnn\u200b", "Ann"),
        ("A\x00nn", "Ann"),
        ("<b>O'Neil</b>", "<b>O'Neil</b>"),
    ],
)
def test_a_name_is_one_line_of_visible_text(typed, name):
    assert NameField().clean(typed) == name


@pytest.mark.parametrize("typed", ["", " \u200b\u200d ", "x" * 21])
def test_a_name_is_neither_empty_nor_long(typed):
    with pytest.raises(ValidationError):
        NameField().clean(typed)


def test_names_differ_by_more_than_capitals():
    assert same_name("ＡＮＮ", "ann")
    assert not same_name("Ann", "Anne")
