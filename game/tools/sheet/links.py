"""A sheet as a query string. The format is in docs/tools.md."""

import re
import unicodedata
from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import int_to_base36
from django.utils.translation import gettext as _

from game.rules import BID_STEP

from ..house import parse_house
from .lines import MELD_STEP, Ending, Line
from .sheets import MAXIMUM_LINES, MAXIMUM_NAME, Sheet

COOKIE = "score_sheet"
COOKIE_AGE = 365 * 24 * 60 * 60

# Last in the link, with the number of lines, so that a link cut short is never read as whole.
_STAMP = re.compile(r"1-([0-9]{1,9})-([0-9]{1,2})-([0-9a-f]{8})")
_LINE = re.compile(r"([0-5])" + r"([0-9a-z]{2})" * 4)


def write_sheet(sheet: Sheet) -> str:
    fields = {
        "a": sheet.names[0],
        "b": sheet.names[1],
        "rules": str(sheet.house),
        "deals": "-".join(map(_write_line, sheet.lines)),
        "sheet": f"1-{sheet.revision}-{len(sheet.lines)}-{sheet.game}",
    }
    return urlencode({name: value for name, value in fields.items() if value})


def names_a_sheet(query: Mapping[str, object]) -> bool:
    return any(name in query for name in ("a", "b", "rules", "deals", "sheet"))


def parse_sheet(query: Mapping[str, object]) -> Sheet:
    """Read what `write_sheet` wrote. The ValueError's message is for the learner."""
    try:
        return _parse(query)
    except ValueError:
        raise ValueError(
            _("The score sheet in this link is cut short or damaged. Ask for the whole link again.")
        ) from None


def is_name(text: str) -> bool:
    printable = all(unicodedata.category(each) not in ("Cc", "Cs") for each in text)
    return printable and len(text) <= MAXIMUM_NAME


def sheet_url(sheet: Sheet) -> str:
    return f"{reverse('tools:score')}?{write_sheet(sheet)}"


def remember(sheet: Sheet, request: HttpRequest, response: HttpResponse) -> None:
    value, secure = write_sheet(sheet), request.is_secure()
    response.set_cookie(COOKIE, value, COOKIE_AGE, secure=secure, httponly=True, samesite="Lax")


def remembered(request: HttpRequest) -> Sheet | None:
    """The sheet that this browser last wrote on."""
    try:
        return _parse(dict(parse_qsl(request.COOKIES.get(COOKIE, ""))))
    except ValueError:
        return None


def _parse(query: Mapping[str, object]) -> Sheet:
    first, second, rules, deals, stamp = (
        str(query.get(name, "")) for name in ("a", "b", "rules", "deals", "sheet")
    )
    words = deals.split("-") if deals else []
    match = _STAMP.fullmatch(stamp)
    if not (match and int(match[2]) == len(words) <= MAXIMUM_LINES):
        raise ValueError("not a whole sheet in format 1")
    house, lines = parse_house(rules), tuple(map(_parse_line, words))
    if not all(
        [is_name(first), is_name(second), *(each.is_possible(house.rules) for each in lines)]
    ):
        raise ValueError("an impossible name or line")
    return Sheet(house, (first, second), lines, game=match[3], revision=int(match[1]))


def _write_line(line: Line) -> str:
    meld = (each // MELD_STEP for each in line.meld)
    figures = (line.bid // BID_STEP, *meld, line.first_points)
    kind = 2 * line.ending + line.bidders
    return str(kind) + "".join(int_to_base36(figure).zfill(2) for figure in figures)


def _parse_line(word: str) -> Line:
    if not (match := _LINE.fullmatch(word)):
        raise ValueError("not a line")
    kind, bid, first, second, taken = (int(part, 36) for part in match.groups())
    meld = first * MELD_STEP, second * MELD_STEP
    return Line(kind % 2, bid * BID_STEP, meld, taken, Ending(kind // 2))
