import pytest

from game.coach import warming


@pytest.fixture
def ready():
    warming.load()
