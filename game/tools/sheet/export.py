"""A sheet as CSV for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator

from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from .lines import Line
from .sheets import Sheet

# A spreadsheet set to the other separator starts a new cell there, quotes or no quotes.
_FORMULA_INSIDE = re.compile(r"""(?<=[,;])(?=[\s"]*[-+=@－＋＝＠])""")
_VALUE = re.compile(
    r"true|false|vrai|faux"
    r"|(?:jan|f[eé][bv]|mar|a[pv]r|ma[iy]|ju[inl]|aug|ao[uû]|sep|oct|nov|d[eé]c)\w*\W*\d.*",
    re.IGNORECASE,
)


def write_csv(sheet: Sheet) -> bytes:
    """With the separator of the page's language, and the mark that tells Excel it is UTF-8."""
    text = io.StringIO()
    separator = ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
    csv.writer(text, delimiter=separator).writerows(_rows(sheet))
    return text.getvalue().encode("utf-8-sig")


def as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from reading a name as a formula, a number or a date."""
    name = _FORMULA_INSIDE.sub("'", name)
    return name if name[:1].isalpha() and not _VALUE.fullmatch(name) else f"'{name}"


def _outcome(line: Line) -> str:
    if line.settlement.conceded:
        return pgettext("contract", "given up")
    return pgettext("contract", "made") if line.settlement.made else pgettext("contract", "set")


def _rows(sheet: Sheet) -> Iterator[list[object]]:
    teams = [as_text(name) for name in sheet.teams]
    columns = (_("Meld"), _("Trick points"), _("Score"), _("Total"))
    pairs = [f"{column} ({name})" for column in columns for name in teams]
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
        running = [total // unit for total in totals] if totals else ["", ""]
        won = teams[winner] if totals and winner is not None else ""
        yield [
            number,
            teams[line.bidders],
            line.bid // unit,
            _outcome(line),
            *figures,
            *running,
            won,
        ]
