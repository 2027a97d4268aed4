"""Sign up, log in and out, passwords and mail, through the pages."""

import re
from smtplib import SMTPServerDisconnected

import pytest
from django.test import Client

from game.table import begin
from pinochle_site.accounts.models import Learner, User
from tests.conftest import PASSWORD
from tests.pages import press, soup

pytestmark = pytest.mark.django_db
EMAIL = "odile@example.org"
SEND = "main form .primary"


@pytest.fixture
def verification(settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"


def fill(client, path, **typed):
    return press(client, client.get(path, follow=True), SEND, **typed)


def sign_up(client, language="en", email=EMAIL):
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    return fill(client, f"/{language}/accounts/signup/", email=email, **passwords)


def log_in(client, password=PASSWORD, email=EMAIL):
    return fill(client, "/en/accounts/login/", login=email, password=password)


def link(mail):
    return re.search(r"http://testserver(\S+)", mail.body)[1]


def is_in(client):
    return "_auth_user_id" in client.session


def test_sign_up_works_at_once_and_keeps_the_guests_work(client, learner, mailoutbox):
    game = begin(learner)
    Learner.objects.update(in_tens=True)
    response = sign_up(client)
    assert response.request["PATH_INFO"] == "/en/progress/"
    assert not mailoutbox
    kept = Learner.objects.get()
    assert (kept.user.email, kept.in_tens, kept.games.get()) == (EMAIL, True, game)


def test_a_guests_work_joins_an_existing_account(client, learner, user):
    own = Learner.objects.create(user=user, speed="slow")
    games = {begin(own), begin(learner)}
    Learner.objects.filter(pk=learner.pk).update(speed="fast")
    log_in(client, email=" Odile@Example.org ")
    kept = Learner.objects.get()
    assert (set(kept.games.all()), kept.speed) == (games, "slow")


def test_logging_out_leaves_nothing_in_the_browser(client, learner):
    game = begin(learner)
    sign_up(client)
    fill(client, "/en/accounts/logout/")
    assert client.get(game.get_absolute_url()).status_code == 404
    log_in(client)
    assert client.get(game.get_absolute_url()).status_code == 200


@pytest.mark.parametrize("same_device", [True, False])
def test_the_guests_work_waits_for_the_address_to_be_confirmed(
    client, learner, verification, mailoutbox, same_device
):
    table = begin(learner).get_absolute_url()
    sign_up(client)
    assert not is_in(client)
    assert client.get(table).status_code == 200

    device = client if same_device else Client()
    fill(device, link(mailoutbox[0]))
    if not same_device:
        log_in(device)
    assert is_in(device)
    assert device.get(table).status_code == 200
    assert User.objects.get().guest is None


def test_signing_up_with_anothers_address_tells_and_gives_nothing(
    client, learner, user, verification, mailoutbox
):
    assert "Confirm your address" in sign_up(client).text
    assert "already have" in mailoutbox[0].subject
    assert User.objects.get().guest is None


@pytest.mark.parametrize(("language", "hello"), [("en", "Hello,"), ("fr", "Bonjour,")])
def test_a_forgotten_password_is_reset_by_a_link_that_works_once(
    client, user, mailoutbox, language, hello
):
    fill(client, f"/{language}/accounts/password/reset/", email=EMAIL)
    (mail,) = mailoutbox
    assert mail.body.startswith(hello)
    assert "&#" not in mail.body + mail.subject
    fill(client, link(mail), password1="jack of diamonds", password2="jack of diamonds")
    assert is_in(client)
    assert User.objects.get().check_password("jack of diamonds")
    assert soup(Client().get(link(mail), follow=True)).select_one("[role=alert]")


def test_with_no_mail_server_the_page_says_where_the_link_is(client, user, settings, capsys):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    assert "printed in the window" in fill(client, "/en/accounts/password/reset/", email=EMAIL).text
    assert "/en/accounts/password/reset/key/" in capsys.readouterr().out


def test_changing_the_password_ends_other_logins(client, user):
    other = Client()
    log_in(client), log_in(other)
    new = {"password1": "jack of diamonds", "password2": "jack of diamonds"}
    response = fill(client, "/en/accounts/password/change/", oldpassword=PASSWORD, **new)
    assert "Your new password is saved." in response.text
    assert EMAIL not in other.get("/en/accounts/").text


def test_a_new_address_counts_once_it_is_confirmed(client, verification, mailoutbox):
    sign_up(client)
    fill(client, link(mailoutbox[0]))
    response = fill(client, "/en/accounts/email/", email="new@example.org")
    assert "Is it really you?" in response.text
    response = press(client, response, SEND, password=PASSWORD)
    assert "waiting for you to confirm" in response.text
    assert User.objects.get().email == EMAIL
    fill(client, link(mailoutbox[-1]))
    assert User.objects.get().email == "new@example.org"


def test_an_address_that_was_never_confirmed_cannot_be_swapped_away(client):
    sign_up(client)
    client.post("/en/accounts/email/", {"email": "new@example.org", "action_add": ""})
    assert User.objects.get().email == EMAIL


@pytest.mark.parametrize(
    "typed",
    [
        {"email": "odile"},
        {"email": "a\x00@example.org"},
        {"email": "a" * 250 + "@example.org"},
        {"password1": "short", "password2": "short"},
        {"password2": "something else"},
    ],
)
def test_a_bad_sign_up_is_explained(client, typed):
    good = {"email": EMAIL, "password1": PASSWORD, "password2": PASSWORD}
    response = fill(client, "/fr/accounts/signup/", **good | typed)
    assert soup(response).select_one("[role=alert] .errorlist")
    assert not User.objects.exists()


@pytest.mark.rate_limited
@pytest.mark.parametrize("error", [ConnectionRefusedError, TimeoutError, SMTPServerDisconnected])
def test_a_mail_outage_is_explained_and_a_later_login_sends_the_link(
    client, verification, mailoutbox, monkeypatch, error
):
    def fail(message):
        raise error

    with monkeypatch.context() as outage:
        outage.setattr("django.core.mail.EmailMessage.send", fail)
        assert "could not be sent" in sign_up(client).text
        assert "could not be sent" in fill(client, "/en/accounts/password/reset/", email=EMAIL).text
    log_in(client)
    fill(client, link(mailoutbox[0]))
    assert is_in(client)


def test_a_login_never_sends_the_learner_to_another_site(client, user):
    values = {"login": EMAIL, "password": PASSWORD, "next": "https://example.org/"}
    assert client.post("/en/accounts/login/", values)["Location"] == "/en/progress/"
