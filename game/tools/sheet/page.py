"""A sheet in words, ready for its page."""

from typing import Any

from django.utils.translation import gettext as _

from game.words.figures import points
from game.words.scores import explain_bidders, explain_defenders

from .links import write_sheet
from .sheets import Sheet


def describe_sheet(sheet: Sheet) -> dict[str, Any]:
    rows = [
        {
            "number": row.number,
            "bidders": sheet.teams[row.line.bidders],
            "line": row.line,
            "totals": row.totals,
            "reasons": [
                explain_bidders(row.line.settlement),
                explain_defenders(row.line.settlement),
            ],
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
    }


def _why_won(sheet: Sheet) -> str:
    target = sheet.house.rules.target
    if min(sheet.totals) >= target:
        template = _("Both teams reached %(target)s in the same deal, so its bidders win.")
    else:
        template = _("They are the first to reach %(target)s.")
    return template % {"target": points(target)}
