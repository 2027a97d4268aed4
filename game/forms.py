"""A game's settings, before it starts and while it is played."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from pinochle_site.accounts.models import Speed

from .models import Game, Help, Kind, Strength
from .rules import CHOICES
from .words.figures import points

HELP_CHOICES = [
    (Help.GUIDED, _("Guided: allowed cards marked, advice at every turn")),
    (Help.ON_REQUEST, _("On request: advice when you ask, and you count your meld")),
    (Help.NONE, _("No help: as at a real table")),
]


def _choice(label: Any, choices: Any) -> forms.ChoiceField:
    """A field that is left out keeps its present value."""
    return forms.ChoiceField(
        label=label, label_suffix="", choices=choices, widget=forms.RadioSelect, required=False
    )


class PlayersForm(forms.Form):
    help = _choice(_("Help"), HELP_CHOICES)
    partner = _choice(_("Your partner's level"), Strength.choices)
    opponents = _choice(_("Your opponents' level"), Strength.choices)

    def chosen(self) -> dict[str, str]:
        """The game's fields that were filled in."""
        names = PlayersForm.base_fields
        return {name: value for name in names if (value := self.cleaned_data.get(name))}


class NewGameForm(PlayersForm):
    target = _choice(_("Points to win"), lambda: [(n, points(int(n))) for n in CHOICES["target"]])


class SettingsForm(PlayersForm):
    speed = _choice(_("Speed of the other players"), Speed.choices)

    def __init__(self, game: Game, data: QueryDict | None = None) -> None:
        initial = {name: getattr(game, name) for name in PlayersForm.base_fields}
        super().__init__(data, initial=initial | {"speed": game.learner.speed})
        self.game = game
        self.order_fields(["help", "speed"])
        # A test is taken as it was set, and the first deal's story needs its own players.
        fixed = {Kind.TEST: PlayersForm.base_fields, Kind.FIRST: ("partner", "opponents")}
        for name in fixed.get(Kind(game.kind), ()):
            del self.fields[name]

    def save(self) -> None:
        chosen = self.chosen()
        Game.objects.filter(pk=self.game.pk).update(**chosen)
        vars(self.game).update(chosen)
        if speed := self.cleaned_data["speed"]:
            self.game.learner.speed = speed
            self.game.learner.save(update_fields=["speed"])
