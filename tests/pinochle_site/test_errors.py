import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.test import Client

from tests.conftest import PASSWORD
from tests.pages import form_values, soup

pytestmark = pytest.mark.django_db
in_each_language = pytest.mark.parametrize("language", ["en", "fr"])


def problem(response, status, language="en"):
    """The page's one-sentence message, once it is seen to be a whole page with a way back."""
    page = soup(response)
    assert (response.status_code, page.html["lang"]) == (status, language)
    assert page.select_one(f'main a[href="/{language}/"]')
    return page.select_one("[data-problem]").text.strip()


def failing(error):
    def fail(*query):
        raise error

    return connection.execute_wrapper(fail)


@in_each_language
def test_an_unknown_address(client, language):
    assert problem(client.get(f"/{language}/nowhere/"), 404, language)


@in_each_language
def test_an_unknown_host(client, language):
    assert problem(client.get(f"/{language}/", headers={"Host": "example.org"}), 400, language)


def test_a_wrong_method_keeps_its_allow_header(client):
    response = client.put("/fr/accounts/")
    assert problem(response, 405, "fr")
    assert "POST" in response["Allow"]


def test_an_oversized_body_is_refused_with_the_limit(learner):
    response = Client(enforce_csrf_checks=True).post("/en/play/", {"start": "x" * 300_000})
    assert "256" in problem(response, 413)


def test_an_oversized_file_is_refused_with_the_limit(client, settings):
    settings.IMPORT_MAX_SIZE = 1024 * 1024
    file = SimpleUploadedFile("big.json", b" " * settings.IMPORT_MAX_SIZE)
    assert "1,0\xa0Mio" in problem(client.post("/fr/accounts/import/", {"file": file}), 413, "fr")


def test_a_login_in_another_tab_gives_a_clear_page_and_the_way_back(user):
    client = Client(enforce_csrf_checks=True)
    old_form = form_values(soup(client.get("/en/play/")).select_one("main form"))
    login = form_values(soup(client.get("/en/accounts/login/")).select_one("main form"))
    client.post("/en/accounts/login/", login | {"login": user.email, "password": PASSWORD})

    response = client.post("/en/play/", old_form, headers={"Referer": "http://testserver/en/play/"})
    assert "another tab" in problem(response, 403)
    assert soup(response).select_one('main a[href="http://testserver/en/play/"]')
    retry = old_form | {"csrfmiddlewaretoken": response.cookies["csrftoken"].value, "start": ""}
    assert client.post("/en/play/", retry).status_code == 302


def test_the_way_back_never_leaves_the_site():
    headers = {"Referer": "https://example.org/"}
    response = Client(enforce_csrf_checks=True).post("/en/play/", headers=headers)
    assert problem(response, 403)
    assert "example.org" not in response.text


@in_each_language
def test_a_database_outage_gives_a_clear_page_and_passes(client, learner, language):
    client.raise_request_exception = False
    with failing(OperationalError("connection refused")):
        response = client.get(f"/{language}/progress/")
        assert problem(response, 503, language)
        assert response["Retry-After"]
    assert client.get(f"/{language}/progress/").status_code == 200
    assert client.session["guest"] == learner.pk


def test_a_fault_of_ours_shows_no_detail(client, learner):
    client.raise_request_exception = False
    with failing(RuntimeError("a secret")):
        response = client.get("/fr/progress/")
    assert problem(response, 500, "fr")
    assert "a secret" not in response.text
