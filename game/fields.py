"""Form fields for points."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from .words.figures import points, read_points


class PointsField(forms.Field):
    """Takes "190 pts" or "1 500" in the unit shown, and cleans to full points."""

    def __init__(self, *, negative: bool = False, **options: Any) -> None:
        # A phone's number pad has no minus sign.
        attrs = {"inputmode": "text" if negative else "numeric", "autocomplete": "off", "size": 6}
        super().__init__(widget=forms.TextInput(attrs), **options)
        self.negative = negative

    def prepare_value(self, value: object) -> object:
        return points(value) if isinstance(value, int) else value

    def to_python(self, value: str | None) -> int | None:
        if not (value or "").strip():
            return None
        try:
            number = read_points(value or "")
        except ValueError as error:
            raise forms.ValidationError(str(error), code="invalid") from None
        if number < 0 and not self.negative:
            raise forms.ValidationError(_("This figure cannot be below zero."), code="negative")
        return number
