"""Ready-made house rules to start from."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from game.rules import Rules

from .house import House


class Preset(NamedTuple):
    name: str
    house: House


def presets() -> list[Preset]:
    return [
        Preset(_("Family table"), House(Rules(passing=3, doubles=True, throw_in=True))),
        Preset(
            _("Big scores"), House(Rules(passing=4, doubles=True, run_extras=True, throw_in=True))
        ),
        Preset(_("Small numbers"), House(Rules(doubles=True), in_tens=True)),
        Preset(
            _("Old style"),
            House(Rules(target=1000, minimum_bid=200, must_beat="trump", counters="classic")),
        ),
    ]
