"""Importing this sets the site up on an empty SQLite database, removed at exit."""

import os
from tempfile import TemporaryDirectory

import django
from django.conf import settings
from django.core.management import call_command
from django.test import Client

_folder = TemporaryDirectory(prefix="pinochle-", ignore_cleanup_errors=True)
for name in ("DATABASE_URL", "PINOCHLE_URL"):
    os.environ.pop(name, None)
os.environ["PINOCHLE_DATA_DIR"] = _folder.name
os.environ["DJANGO_SETTINGS_MODULE"] = "pinochle_site.settings"
django.setup()
settings.SECRET_KEY = "questions are seeded by this key, so a fixed one repeats a run"
call_command("migrate", verbosity=0)


def client_of(guest_id: int) -> Client:
    client = Client(headers={"host": "localhost"})
    session = client.session
    session["guest"] = guest_id
    session.save()
    return client
