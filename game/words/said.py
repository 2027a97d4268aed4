"""Sentences that remember which cards they name, so that a page can light those cards up."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from html import escape

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game.rules import Cards

_PLACEHOLDER = re.compile(r"%\((\w+)\)[sd]|%%")
_SENTENCE_START = re.compile(r"(?:^|[.!?] )$")


@dataclass(frozen=True)
class Said:
    text: SafeString
    cards: Cards = ()
    lesson: str = ""  # the slug of the lesson that teaches it

    def __str__(self) -> str:
        return self.text

    def __html__(self) -> str:
        return self.text

    def taught_in(self, lesson: str) -> "Said":
        return replace(self, lesson=lesson)


def say(template: str, **values: object) -> Said:
    """Fill whole sentences. A value that opens one gets its capital; all but Said is escaped."""
    return _fill(template, values, capitals=True)


def phrase(template: str, **values: object) -> Said:
    """Fill a part of a sentence."""
    return _fill(template, values, capitals=False)


def join(parts: Iterable[Said | str], separator: str = " ") -> Said:
    """One after the other. The first lesson named is kept."""
    said = [each for each in map(_as_said, filter(None, parts)) if each.text]
    return Said(
        SafeString(separator.join(part.text for part in said)),
        tuple(dict.fromkeys(card for part in said for card in part.cards)),
        next((part.lesson for part in said if part.lesson), ""),
    )


def last_lesson(parts: Sequence[Said]) -> str:
    """The lesson that an explanation ends on, if it names any."""
    return next((part.lesson for part in reversed(parts) if part.lesson), "")


def any_of(parts: Iterable[Said | str]) -> Said:
    return _listed(list(parts), _("%(first)s or %(last)s"))


def all_of(parts: Iterable[Said | str]) -> Said:
    return _listed(list(parts), _("%(first)s and %(last)s"))


def _listed(parts: list[Said | str], template: str) -> Said:
    if len(parts) < 2:
        return join(parts)
    return phrase(template, first=join(parts[:-1], ", "), last=parts[-1])


def _as_said(value: object) -> Said:
    return value if isinstance(value, Said) else Said(SafeString(escape(str(value), quote=False)))


def _fill(template: str, values: dict[str, object], capitals: bool) -> Said:
    used: list[Said] = []

    def filled(match: re.Match[str]) -> str:
        if not match[1]:
            return "%"
        used.append(value := _as_said(values[match[1]]))
        start = match.start()
        if capitals and _SENTENCE_START.search(match.string[max(0, start - 2) : start]):
            return value.text[:1].upper() + value.text[1:]
        return value.text

    text = _PLACEHOLDER.sub(filled, escape(str(template), quote=False))
    cards = dict.fromkeys(card for value in used for card in value.cards)
    return Said(SafeString(text), tuple(cards))
