"""A sheet as CSV for a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator

from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.rules import Score, Unplayed

from .sheets import Sheet

# A spreadsheet set to the other separator starts a new cell there, quotes or no quotes.
_FORMULA_INSIDE = re.compile(r"""(?<=[,;])(?=[\s"]*[-+=@－＋＝＠])""")
_FORMULA = re.compile(r"\W*[-+=@].*|true|false|vrai|faux|#n/a|#\S+[!?]")
_MONTHS = (
    "january february march april may june july august september october november december "
    "janvier février fevrier mars avril mai juin juillet août aout septembre octobre novembre "
    "décembre decembre"
)
# Letters that a number or a time may have, as in 1e5 and 5 pm.
_UNITS = ("e", "a", "p", "am", "pm", "h", "t")


def write_csv(sheet: Sheet) -> bytes:
    return write_rows(_rows(sheet))


def write_rows(rows: Iterable[list[object]]) -> bytes:
    """With the separator of the page's language, and the mark that tells Excel it is UTF-8."""
    text = io.StringIO()
    separator = ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from reading a name as a formula, a number or a date."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    misread = _FORMULA.fullmatch(plain) or _is_value(plain)
    return ("'" if misread else "") + _FORMULA_INSIDE.sub("'", name)


def _is_value(name: str) -> bool:
    """Excel takes any start of a month's name for the month: "Marc 2" is a date, "Marie 2" not."""
    words = re.findall(r"[^\W\d]+", name)
    if not re.search(r"\d", name) or (name[0].isalpha() and words[0] in _UNITS):
        return False
    return all(word in _UNITS or (len(word) > 2 and f" {word}" in f" {_MONTHS}") for word in words)


def _outcome(score: Score) -> str:
    match score.unplayed:
        case Unplayed.CONCEDED:
            return pgettext("contract", "given up")
        case Unplayed.NO_BID:
            return pgettext("contract", "no bid")
        case Unplayed.MISDEAL:
            return pgettext("contract", "misdeal")
        case None if score.moon and score.made:
            return pgettext("contract", "moon made")
        case None if score.moon:
            return pgettext("contract", "moon missed")
        case None:
            return pgettext("contract", "made") if score.made else pgettext("contract", "set")
    return pgettext("contract", "set without play")


def _rows(sheet: Sheet) -> Iterator[list[object]]:
    teams = [as_text(name) for name in sheet.teams]
    columns = (_("Meld"), _("Trick points"), _("Score"), _("Total"))
    inside = [_FORMULA_INSIDE.sub("'", name) for name in sheet.teams]
    pairs = [f"{column} ({name})" for column in columns for name in inside]
    yield [
        pgettext("score sheet", "Deal"),
        _("Bidders"),
        pgettext("score sheet", "Bid"),
        pgettext("score sheet", "Result"),
        *pairs,
        _("Winners"),
    ]
    unit = 10 if sheet.house.in_tens else 1
    for number, line, totals, winner in sheet.rows:
        figures = [figure // unit for figure in (*line.meld, *line.trick_points, *line.scores)]
        running = [total // unit for total in totals] if totals else [""] * len(teams)
        won = teams[winner] if totals and winner is not None else ""
        contract = ["", ""] if line.score.void else [teams[line.bidders], line.bid // unit]
        yield [number, *contract, _outcome(line.score), *figures, *running, won]
