"""The name by which a learner is known to others, at a table or in a class."""

import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

LONGEST_NAME = 20
_JOINERS = "\u200c\u200d"  # some scripts and pictures need them


def clean_name(text: str) -> str:
    """On one line, and without the unseen marks that could turn its neighbours around."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = (
        each
        for each in spaced
        if unicodedata.category(each) not in ("Cc", "Cf", "Cs") or each in _JOINERS
    )
    return " ".join("".join(kept).split()).strip(_JOINERS + " ")


def read_name(value: object, longest: int = LONGEST_NAME) -> str:
    """Out of a file, whose other text must be printable: a name's joiners are not."""
    if not isinstance(value, str):
        raise ValueError("not a name")
    return clean_name(value)[:longest]


def same_name(one: str, other: str) -> bool:
    return len({unicodedata.normalize("NFKC", each).casefold() for each in (one, other)}) == 1


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        messages = {
            "required": _("Type a name, so that the others know who you are."),
            "max_length": _("Choose a shorter name: %(limit_value)s characters at most."),
        }
        usual: dict[str, Any] = {
            "label": _("Your name"),
            "label_suffix": "",
            "max_length": LONGEST_NAME,
            "widget": forms.TextInput({"autocomplete": "given-name"}),
            "error_messages": messages,
        }
        super().__init__(**usual | options)

    def to_python(self, value: object) -> str:
        return clean_name(super().to_python(value) or "")
