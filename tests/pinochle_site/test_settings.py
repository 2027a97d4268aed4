import os
from concurrent.futures import ThreadPoolExecutor
from runpy import run_module

import pytest
from django.core.exceptions import ImproperlyConfigured

from pinochle_site import environment

pytestmark = pytest.mark.filterwarnings("ignore:.*found in sys.modules")
URL = "https://pinochle.example.org"
POSTGRES = "postgres://school:s%40fe@127.0.0.1:5433/school"


@pytest.fixture
def read(monkeypatch, tmp_path):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setenv("PINOCHLE_DATA_DIR", str(tmp_path / "data"))

    def read(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return run_module("pinochle_site.settings")

    return read


def test_the_defaults_are_safe_and_the_key_lasts(read, tmp_path):
    settings = read()
    assert settings["DEBUG"] is False
    assert settings["ALLOWED_HOSTS"] == ["localhost", "127.0.0.1", "[::1]"]
    assert settings["ALLAUTH_TRUSTED_PROXY_COUNT"] == 0
    assert settings["ACCOUNT_EMAIL_VERIFICATION"] == "none"
    assert settings["SECRET_KEY"] == read()["SECRET_KEY"]
    if os.name == "posix":
        assert (tmp_path / "data" / "secret-key").stat().st_mode & 0o077 == 0


def test_workers_that_start_together_agree_on_the_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(lambda _: environment.secret_key(tmp_path, shared=False), range(8)))
    assert len(keys) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["secret-key"]


def test_a_site_on_postgresql_needs_no_data_folder(read, tmp_path):
    settings = read(PINOCHLE_URL=URL, DATABASE_URL=POSTGRES, PINOCHLE_SECRET_KEY="abcdef" * 9)
    database = settings["DATABASES"]["default"]
    assert (database["PASSWORD"], database["PORT"]) == ("s@fe", 5433)
    assert settings["ALLAUTH_TRUSTED_PROXY_COUNT"] == 1
    assert settings["SESSION_COOKIE_SECURE"] is True
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("scheme", "port", "starttls", "ssl"),
    [("smtp", 587, True, False), ("smtps", 465, False, True), ("smtp+plain", 25, False, False)],
)
def test_a_mail_server_turns_verification_on(read, scheme, port, starttls, ssl):
    settings = read(PINOCHLE_URL=URL, PINOCHLE_MAIL_URL=f"{scheme}://me%40club:p%2Fw@localhost")
    names = ("PORT", "USE_TLS", "USE_SSL", "HOST_USER", "HOST_PASSWORD")
    assert [settings[f"EMAIL_{name}"] for name in names] == [port, starttls, ssl, "me@club", "p/w"]
    assert settings["ACCOUNT_EMAIL_VERIFICATION"] == "mandatory"
    assert settings["DEFAULT_FROM_EMAIL"] == "pinochle@pinochle.example.org"


@pytest.mark.parametrize(
    ("name", "value", "others"),
    [
        ("PINOCHLE_DEBUG", "maybe", {}),
        ("PINOCHLE_DEBUG", "1", {"PINOCHLE_URL": URL}),
        ("PINOCHLE_URL", "pinochle.example.org", {}),
        ("PINOCHLE_URL", URL + "/school", {}),
        ("PINOCHLE_URL", URL + ":port", {}),
        ("PINOCHLE_URL", "https://[", {}),
        ("PINOCHLE_URL", "", {"PINOCHLE_HOSTS": "*", "PINOCHLE_MAIL_URL": "smtp://localhost"}),
        ("PINOCHLE_HOSTS", "https://a.example.org", {}),
        ("PINOCHLE_PROXIES", "-1", {}),
        ("PINOCHLE_PROXIES", "0", {"PINOCHLE_URL": URL}),
        ("PINOCHLE_SECRET_KEY", "hunter2", {}),
        ("PINOCHLE_SECRET_KEY", "", {"PINOCHLE_URL": URL, "DATABASE_URL": POSTGRES}),
        ("PINOCHLE_MAIL_URL", "imap://me:hunter2@localhost", {}),
        ("PINOCHLE_MAIL_FROM", "the club", {}),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/school", {}),
        ("DATABASE_URL", "postgres://me:hunter2@localhost", {}),
        ("DATABASE_URL", "postgres://me:hunter2@localhost:port/school", {}),
        ("PINOCHLE_DATA_DIR", os.path.join(__file__, "inside a file"), {}),  # noqa: PTH118
    ],
)
def test_a_bad_value_is_named_and_no_password_is_shown(read, name, value, others):
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        read(**{name: value}, **others)
    assert "hunter2" not in str(refusal.value)
