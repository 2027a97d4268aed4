"""The score sheet's forms."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from game.forms import PointsField
from game.rules import TRICK_POINTS, Rules
from game.words.figures import points
from game.words.seats import THEM, US

from .lines import Ending, Line, bid_problem, meld_problem, trick_points_problem
from .links import is_name
from .sheets import MAXIMUM_NAME, Sheet


def _name_field(label: Any, default: Any) -> forms.Field:
    attrs = {"placeholder": default, "maxlength": MAXIMUM_NAME}
    return forms.Field(label=label, required=False, widget=forms.TextInput(attrs))


class TeamsForm(forms.Form):
    """Cleans to `names`."""

    first = _name_field(gettext_lazy("First team"), US)
    second = _name_field(gettext_lazy("Second team"), THEM)

    def __init__(self, data: Mapping[str, Any] | None, sheet: Sheet | None) -> None:
        initial = dict(zip(self.base_fields, sheet.names, strict=True)) if sheet else {}
        super().__init__(data, initial=initial, label_suffix="")

    def clean(self) -> dict[str, Any]:
        first, second = (" ".join((self.cleaned_data[name] or "").split()) for name in self.fields)
        self.names = first, second
        for field, name in zip(self.fields, self.names, strict=True):
            if not is_name(name):
                message = _("Use plain text for a name, with %(most)s characters at most.")
                self.add_error(field, message % {"most": MAXIMUM_NAME})
        if (first or str(US)).casefold() == (second or str(THEM)).casefold():
            self.add_error("second", _("Give the two teams different names."))
        return self.cleaned_data


class LineForm(forms.Form):
    """Cleans to `line`. `pointless` is the team to ask about tricks, if one has no points."""

    use_required_attribute = False

    def __init__(self, data: Mapping[str, Any] | None, sheet: Sheet, line: Line | None) -> None:
        super().__init__(data, initial=_initial(line) if line else {}, label_suffix="")
        self.sheet, self.rules = sheet, sheet.house.rules
        self.pointless = _pointless(line) if line else None
        self.fields["bidders"] = _radios(dict(enumerate(sheet.teams)), _("Say who won the bid."))
        self.fields["bid"] = self._points(
            pgettext("score sheet", "Bid"), bid_problem, _("Type the bid.")
        )
        for team, name in enumerate(sheet.teams):
            missing = _("Type this team’s meld, or 0 if it has none.")
            self.fields[f"meld_{team}"] = self._points(name, meld_problem, missing)
            self.fields[f"points_{team}"] = self._points(name, trick_points_problem)
        answers = {Ending.PLAYED: _("Yes, a trick with no points in it"), Ending.NO_TRICK: _("No")}
        self.fields["ending"] = _radios({int(key): text for key, text in answers.items()})
        self.fields["conceded"] = forms.BooleanField(required=False)

    def _points(
        self, label: str, problem: Callable[[int, Rules], str], missing: str = ""
    ) -> forms.Field:
        def check(figure: int) -> None:
            if message := problem(figure, self.rules):
                raise forms.ValidationError(message)

        errors = {"required": missing}
        return PointsField(
            label=label, required=bool(missing), validators=[check], error_messages=errors
        )

    @property
    def question(self) -> str:
        if self.pointless is None:
            return ""
        template = _("%(team)s: no trick points. Did this team take a trick all the same?")
        return template % {"team": self.sheet.teams[self.pointless]}

    @property
    def only_asks(self) -> bool:
        """Nothing typed is wrong: the question about tricks just needs its answer."""
        return bool(self.question) and set(self.errors) == {"ending"}

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if message := meld_problem(data.get("meld_0", 0) + data.get("meld_1", 0), self.rules):
            self.add_error("meld_1", message)
        if "points_0" not in data or "points_1" not in data:
            return data
        read = self._conceded if data["conceded"] else self._played
        taken, ending = read(data["points_0"], data["points_1"])
        if not self.errors:
            meld = data["meld_0"], data["meld_1"]
            self.line = Line(data["bidders"], data["bid"], meld, taken, ending)
        return data

    def _conceded(self, first: int | None, second: int | None) -> tuple[int, Ending]:
        if not self.rules.throw_in:
            self.add_error(None, _("Every deal is played out: the bidder may not give up."))
        elif first or second:
            message = _("When the bidder gives up, no trick is played: leave trick points empty.")
            self.add_error("points_0" if first else "points_1", message)
        return 0, Ending.CONCEDED

    def _played(self, first: int | None, second: int | None) -> tuple[int, Ending]:
        self.pointless = None
        if first is None and second is None:
            self.add_error("points_0", _("Type the trick points of one team."))
        elif first is not None and second is not None and first + second != TRICK_POINTS:
            message = _("The two teams’ trick points must add up to %(all)s. One is enough.")
            self.add_error("points_1", message % {"all": points(TRICK_POINTS)})
        else:
            taken = TRICK_POINTS - (second or 0) if first is None else first
            self.pointless = {0: 0, TRICK_POINTS: 1}.get(taken)
            return taken, Ending.PLAYED if self.pointless is None else self._answer()
        return 0, Ending.PLAYED

    def _answer(self) -> Ending:
        answer = self.cleaned_data.get("ending")
        # An answer about one team does not hold once the figures point at the other.
        if answer is None or self.data.get("asked") != str(self.pointless):
            self.data = {name: self.data[name] for name in self.data if name != "ending"}
            self.add_error("ending", _("Say whether the team with no points took a trick."))
        return Ending(answer or 0)


def _radios(answers: dict[int, str], missing: str = "") -> forms.Field:
    return forms.TypedChoiceField(
        choices=list(answers.items()),
        coerce=int,
        empty_value=None,
        required=bool(missing),
        widget=forms.RadioSelect,
        error_messages={"required": missing, "invalid_choice": _("Choose one of these answers.")},
    )


def _pointless(line: Line) -> int | None:
    played = line.ending is not Ending.CONCEDED
    return line.trick_points.index(0) if played and 0 in line.trick_points else None


def _initial(line: Line) -> dict[str, Any]:
    conceded = line.ending is Ending.CONCEDED
    return {
        "bidders": line.bidders,
        "bid": line.bid,
        "meld_0": line.meld[0],
        "meld_1": line.meld[1],
        f"points_{line.bidders}": None if conceded else line.trick_points[line.bidders],
        "ending": int(line.ending),
        "conceded": conceded,
    }
