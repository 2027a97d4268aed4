"""Points as a learner reads and types them: in full, or divided by ten as many tables do."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from decimal import Decimal

from django.utils.formats import get_format
from django.utils.translation import gettext as _

from game.rules import Rules

_in_tens = ContextVar("in_tens", default=False)

_own_custom = ContextVar("own_custom", default=False)
_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?"
    r"(?P<whole>[0-9]{1,6}|[1-9][0-9]{0,2}[ ,.'’][0-9]{3})"
    r"(?:[.,](?P<decimals>[0-9]{1,2}))?"
    r" ?(?:p|pts?|points?)?\.?"
)


@contextmanager
def shown_in_tens(active: bool) -> Iterator[None]:
    token = _in_tens.set(active)
    try:
        yield
    finally:
        _in_tens.reset(token)


def in_tens() -> bool:
    return _in_tens.get()


@contextmanager
def read_by(tens: bool, rules: Rules) -> Iterator[None]:
    """For a learner who has chosen this display with these rules."""
    token = _own_custom.set(rules.variant.in_tens)
    try:
        with shown_in_tens(tens and rules.divides_by_ten):
            yield
    finally:
        _own_custom.reset(token)


def figures_under(rules: Rules) -> AbstractContextManager[None]:
    """For something stored with its own rules. Only simple counters divide by ten.

    A game with another custom than the learner's own is shown as its players write it.
    """
    custom = rules.variant.in_tens
    tens = in_tens() if custom == _own_custom.get() else custom
    return shown_in_tens(tens and rules.divides_by_ten)


def points(value: float) -> str:
    """Every figure in points goes through here: "1,500", "1 500", or "150" in tens."""
    whole = round(value)
    number = Decimal(abs(whole)) / 10 if in_tens() else abs(whole)
    text = f"{number:,}"
    if not text.isdigit():
        thousands = get_format("THOUSAND_SEPARATOR").replace("\xa0", "\u202f")
        text = text.translate({ord(","): thousands, ord("."): get_format("DECIMAL_SEPARATOR")})
    return f"−{text}" if whole < 0 else text


def read_points(text: str) -> int:
    """Read " 190 ", "190 pts", "1 500" or "−250" in the unit shown, giving full points.

    The ValueError's message is for the learner.
    """
    plain = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    plain = re.sub("[\u200b-\u200f\ufeff]", "", re.sub("[−–—‐]", "-", plain))
    if match := _NUMBER.fullmatch(plain):
        digits = re.sub(r"\D", "", match["whole"])
        number = Decimal(f"{match['sign']}{digits}.{match['decimals'] or 0}")
        number *= 10 if in_tens() else 1
        if number == int(number):
            return int(number)
    raise ValueError(_("Type a whole number of points, such as %(n)s.") % {"n": points(190)})
