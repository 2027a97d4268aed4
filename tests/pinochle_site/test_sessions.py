import pytest
from django.conf import settings

from game.table import begin

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("name", ["sessionid", "sessionid_ofanoldfolder"])
def test_a_guest_is_found_through_an_earlier_cookie_and_gets_a_new_one(client, learner, name):
    url = begin(learner).get_absolute_url()
    client.cookies[name] = key = client.cookies.pop(settings.SESSION_COOKIE_NAME).value
    client.cookies["sessionid_another"] = "x" * 32
    response = client.get(url)
    assert response.status_code == 200
    assert response.cookies[settings.SESSION_COOKIE_NAME].value == key


def test_another_installs_cookie_is_left_alone(client):
    client.cookies["sessionid"] = "x" * 32
    for response in (client.get("/en/"), client.post("/en/play/", {"first": ""})):
        assert "sessionid" not in response.cookies


@pytest.mark.parametrize("name", ["sessionid", settings.SESSION_COOKIE_NAME], ids=["old", "own"])
def test_junk_in_the_cookie_is_no_session(client, name):
    cookie = f'{name}="{"a" * 16}\\000{"a" * 15}"'
    assert client.get("/en/progress/", headers={"Cookie": cookie}).status_code == 200
