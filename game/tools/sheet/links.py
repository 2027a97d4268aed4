"""A sheet as a query string. The format is in docs/tools.md."""

import re
import unicodedata
from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import int_to_base36
from django.utils.translation import gettext as _

from game.rules import BID_STEP, Rules

from ..house import parse_house
from .lines import MELD_STEP, Ending, Line
from .sheets import MAXIMUM_LINES, MAXIMUM_NAME, Change, Did, Sheet

COOKIE = "score_sheet"
EARLIER_COOKIE = "earlier_score_sheets"
COOKIE_AGE = 365 * 24 * 60 * 60
_ROOM_ASIDE = 1500  # characters: about as many as the longest sheet, or ten ordinary ones

# Last in the link, with the number of lines, so that a link cut short is never read as whole.
_STAMP = re.compile(r"1-([0-9]{1,9})-([0-9]{1,2})-([0-9a-f]{8})")
_CHANGE = re.compile(r"(?:[au]|([cr]))([1-9][0-9]?)(?(1)-(.*))")
_LINE = re.compile(r"([0-5])" + r"([0-9a-z]{2})" * 4)


def write_sheet(sheet: Sheet) -> str:
    fields = {
        "a": sheet.names[0],
        "b": sheet.names[1],
        "rules": str(sheet.house),
        "deals": "-".join(map(_write_line, sheet.lines)),
        "last": _write_change(sheet.last) if sheet.last else "",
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
    _set_cookie(COOKIE, write_sheet(sheet), request, response)


def remembered(request: HttpRequest) -> Sheet | None:
    """The sheet that this browser last wrote on."""
    return _read_cookie(request.COOKIES.get(COOKIE, ""))


def put_aside(sheet: Sheet, request: HttpRequest, response: HttpResponse) -> None:
    """Keep a sheet that another replaces. The oldest make room for it."""
    others = (each for each in earlier_sheets(request) if not sheet.starts_with(each))
    texts = [write_sheet(each) for each in (sheet, *others)]
    while len(texts) > 1 and len("|".join(texts)) > _ROOM_ASIDE:
        texts.pop()
    _set_cookie(EARLIER_COOKIE, "|".join(texts), request, response)


def earlier_sheets(request: HttpRequest) -> list[Sheet]:
    """The sheets put aside, the latest first."""
    sheets = map(_read_cookie, request.COOKIES.get(EARLIER_COOKIE, "").split("|"))
    return [sheet for sheet in sheets if sheet]


def _set_cookie(name: str, value: str, request: HttpRequest, response: HttpResponse) -> None:
    secure = request.is_secure()
    response.set_cookie(name, value, COOKIE_AGE, secure=secure, httponly=True, samesite="Lax")


def _read_cookie(text: str) -> Sheet | None:
    try:
        return _parse(dict(parse_qsl(text)))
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
    last = _parse_change(str(query.get("last", "")), len(lines), house.rules)
    return Sheet(house, (first, second), lines, match[3], int(match[1]), last)


def _write_change(change: Change) -> str:
    before = f"-{_write_line(change.before)}" if change.before else ""
    return f"{change.did}{change.number}{before}"


def _parse_change(word: str, count: int, rules: Rules) -> Change | None:
    if not word:
        return None
    if not (match := _CHANGE.fullmatch(word)):
        raise ValueError("not a change")
    change = Change(Did(word[0]), int(match[2]), _parse_line(match[3]) if match[1] else None)
    fits = change.number <= count + (change.did is Did.REMOVE) <= MAXIMUM_LINES
    if not fits or (change.before and not change.before.is_possible(rules)):
        raise ValueError("an impossible change")
    return change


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
