import pytest

from game.coach.ranking import stated_chance
from tests.game.coach.positions import HEARTS, TABLE, dealt


@pytest.mark.parametrize("seat", [0, 1])
def test_calibration_keeps_certainties_and_order(seat):
    view = dealt(*TABLE, actions=HEARTS).view(seat)
    stated = [stated_chance(view, share / 10) for share in range(11)]
    assert (stated[0], stated[-1]) == (0, 1)
    assert stated == sorted(stated)
    assert (stated[5] > 0.5) == (seat == view.bidder)
