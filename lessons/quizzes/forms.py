"""The form that reads an answer, and the fields that several kinds share."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from game.fields import PointsField
from game.rules import Card

# Cleaned values by field name, as plain JSON. Ticked boxes are sorted, each once.
Response = dict[str, Any]


class AnswerForm(forms.Form):
    use_required_attribute = False  # the server's message is in the page's language

    def __init__(
        self,
        fields: dict[str, forms.Field],
        tidy: Callable[[Response], Response],
        data: Mapping[str, Any] | None,
    ) -> None:
        super().__init__(data, label_suffix="")
        self.fields.update(fields)
        self.tidy = tidy

    def clean(self) -> Response | None:
        if self.errors:
            return None
        return self.tidy(
            {
                name: sorted(set(value)) if isinstance(value, list) else value
                for name, value in self.cleaned_data.items()
            }
        )

    @property
    def problems(self) -> list[str]:
        return list(dict.fromkeys(str(each) for errors in self.errors.values() for each in errors))


def codes(cards: Iterable[Card]) -> list[str]:
    """Cards as a response holds them: ticking either twin is ticking both."""
    return sorted({str(card) for card in cards})


def cards_field(hand: Iterable[Card], required: bool = True) -> forms.Field:
    return forms.MultipleChoiceField(
        choices=[(code, code) for code in codes(hand)],
        required=required,
        error_messages={
            "required": _("Tap at least one card, then check your answer."),
            "invalid_choice": _("Choose among the cards shown."),
        },
    )


def choice_field(
    choices: Iterable[tuple[object, object]], missing: str, required: bool = True
) -> forms.Field:
    return forms.ChoiceField(
        choices=[(str(value), str(label)) for value, label in choices],
        required=required,
        widget=forms.RadioSelect,
        error_messages={"required": missing, "invalid_choice": missing},
    )


def points_field(label: str, negative: bool = False, required: bool = True) -> forms.Field:
    return PointsField(
        label=label,
        negative=negative,
        required=required,
        error_messages={"required": _("Type a number, then check your answer.")},
    )
