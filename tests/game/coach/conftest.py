import pytest

from game.coach import readiness


@pytest.fixture
def ready():
    readiness.load()


@pytest.fixture
def not_ready(monkeypatch):
    monkeypatch.setattr(readiness, "_ready", readiness.Event())
    monkeypatch.setattr(readiness, "_failed", readiness.Event())
