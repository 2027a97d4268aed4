"""The plain questions that set house rules, and ready-made answers to start from."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from game.rules import CHOICES, MELD_POINTS, SCHOOL, MeldKind, Rules
from game.words.figures import points, shown_in_tens
from game.words.house import describe_rule

from .house import House


class HouseRulesForm(forms.Form):
    """One question for each field of Rules, and one for the figures. Cleans to `house`."""

    def __init__(self, data: Mapping[str, Any] | None, house: House) -> None:
        initial = asdict(house.rules) | {"in_tens": house.in_tens}
        super().__init__(data, initial=initial, label_suffix="")
        # The last question is about dividing by ten, so the others give figures in full.
        with shown_in_tens(False):
            for name, question in _questions().items():
                self.fields[name] = _field(question, _answers(name), name != "minimum_bid")

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            rules = Rules(**{name: self.cleaned_data[name] for name in CHOICES})
            try:
                self.house = House(rules, self.cleaned_data["in_tens"])
            except ValueError as error:
                self.add_error("in_tens", str(error))
        return self.cleaned_data


def _questions() -> dict[str, str]:
    return {
        "passing": _("Do you pass cards?"),
        "minimum_bid": _("What is the lowest bid?"),
        "target": _("How many points win the game?"),
        "doubles": _("Does a double combination earn a bonus?"),
        "run_extras": _("Does an extra king or queen add to a run?"),
        "must_beat": _("When must you beat the best card?"),
        "counters": _("What are the cards in tricks worth?"),
        "throw_in": _("May the bidder give up?"),
        "in_tens": _("How do you write the scores?"),
    }


def _answers(name: str) -> dict[Any, str]:
    if name == "in_tens":
        run = MELD_POINTS[MeldKind.RUN]
        return {
            False: _("In full: a run is %(n)s.") % {"n": run},
            True: _("Divided by ten: a run is %(n)s.") % {"n": run // 10},
        }
    if name == "minimum_bid":
        return {bid: points(int(bid)) for bid in CHOICES[name]}
    changes: list[dict[str, Any]] = [{name: value} for value in CHOICES[name]]
    return {change[name]: describe_rule(name, replace(SCHOOL, **change)) for change in changes}


def _field(question: str, answers: dict[Any, str], radios: bool) -> forms.Field:
    choose = _("Choose one of these answers.")
    return forms.TypedChoiceField(
        label=question,
        choices=list(answers.items()),
        coerce={str(value): value for value in answers}.__getitem__,
        widget=forms.RadioSelect if radios else forms.Select,
        error_messages={"required": choose, "invalid_choice": choose},
    )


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
