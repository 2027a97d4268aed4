import pytest
from django.db import OperationalError, connection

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
