"""A sheet in words, ready for its page."""

from typing import Any

from django.utils.translation import gettext as _

from game.words.figures import points
from game.words.scores import explain_score

from .lines import Ending, Line
from .links import write_sheet
from .sheets import Did, Sheet


def describe_sheet(sheet: Sheet) -> dict[str, Any]:
    rows = [
        {
            "number": row.number,
            "bidders": sheet.teams[row.line.bidders],
            "line": row.line,
            "totals": row.totals,
            "figures": describe_line(sheet, row.line),
            "reasons": explain_score(row.line.score),
        }
        for row in sheet.rows
    ]
    return {
        "sheet": sheet,
        "query": write_sheet(sheet),
        "rows": rows,
        "standing": list(zip(sheet.teams, sheet.totals, strict=True)),
        "winners": "" if sheet.winner is None else sheet.teams[sheet.winner],
        "why_won": _why_won(sheet),
    } | _last_change(sheet, rows)


def describe_line(sheet: Sheet, line: Line) -> str:
    """The figures as they were typed."""
    if line.ending is Ending.CONCEDED:
        template = _("%(bidders)s bid %(bid)s; meld %(meld_0)s and %(meld_1)s; given up.")
    else:
        template = _(
            "%(bidders)s bid %(bid)s; meld %(meld_0)s and %(meld_1)s; "
            "trick points %(points_0)s and %(points_1)s."
        )
    figures = {"bid": line.bid}
    for team in (0, 1):
        figures |= {f"meld_{team}": line.meld[team], f"points_{team}": line.trick_points[team]}
    shown = {name: points(figure) for name, figure in figures.items()}
    return template % (shown | {"bidders": sheet.teams[line.bidders]})


def _last_change(sheet: Sheet, rows: list[dict[str, Any]]) -> dict[str, Any]:
    """`news` is the row that was last written, if it is still there."""
    if not sheet.last:
        return {"news": rows[-1] if rows else None}
    did, number, before = sheet.last
    templates = {
        Did.CORRECT: _("Deal %(number)s is corrected."),
        Did.REMOVE: _("Deal %(number)s is removed."),
        Did.UNDO: _("Deal %(number)s is back as it was."),
    }
    twin = did is Did.ADD and number > 1 and sheet.lines[number - 2] == sheet.lines[number - 1]
    return {
        "news": None if did is Did.REMOVE else rows[number - 1],
        "done": templates[did] % {"number": number} if did in templates else "",
        "before": describe_line(sheet, before) if before else "",
        "twin": twin,
    }


def _why_won(sheet: Sheet) -> str:
    target = sheet.house.rules.target
    if min(sheet.totals) >= target:
        template = _("Both teams reached %(target)s in the same deal, so its bidders win.")
    else:
        template = _("They are the first to reach %(target)s.")
    return template % {"target": points(target)}
