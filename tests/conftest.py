import pytest
from django.utils import translation

from pinochle_site.accounts.models import Learner


@pytest.fixture(autouse=True)
def english():
    """A request leaves its language active, which would leak into the next test."""
    with translation.override("en"):
        yield


@pytest.fixture
def learner(client, db):
    """The guest that `client` speaks for."""
    guest = Learner.objects.create()
    session = client.session
    session["guest"] = guest.pk
    session.save()
    return guest
