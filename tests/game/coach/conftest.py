import pytest

from game.coach import warming


@pytest.fixture
def ready():
    warming.load()


@pytest.fixture
def not_ready(monkeypatch):
    monkeypatch.setattr(warming, "_ready", warming.Event())
    monkeypatch.setattr(warming, "_failed", warming.Event())
