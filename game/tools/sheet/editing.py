"""What a request asks of a sheet: to add, correct or remove a line, or to rename the teams."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from .forms import LineForm, TeamsForm
from .sheets import Sheet


class Edit:
    """`result` is the changed sheet, if `posted` makes a valid change.

    `corrected` is the number of the line to correct, as in the address; blank adds a line.
    """

    def __init__(self, sheet: Sheet, corrected: str, posted: Mapping[str, Any] | None) -> None:
        self.sheet, self.posted = sheet, posted
        self.row = next((row for row in sheet.rows if str(row.number) == corrected), None)
        self.number = self.row.number if self.row else sheet.next_number
        asked = posted or {}
        renames, removes = "rename" in asked, "remove" in asked
        self.teams_form = TeamsForm(posted if renames else None, sheet)
        figures = None if renames or removes else posted
        self.line_form = LineForm(figures, sheet, self.row.line if self.row else None)
        self.problem = ""
        self.result: Sheet | None = None
        if self.teams_form.is_valid():
            self.result = sheet.renamed(self.teams_form.names)
        elif (corrected or removes) and not self.row:
            self.problem = _("This sheet has no such line.")
        elif removes and self.row:
            self.result = sheet.with_line(self.row.number, None)
        elif self.line_form.is_bound and self.number is None:
            self.problem = _("This sheet takes no more deals. Correct a line or start a new sheet.")
        elif self.line_form.is_valid() and self.number:
            self.result = sheet.with_line(self.number, self.line_form.line)

    def moved_to(self, newer: Sheet) -> "Edit":
        """The same figures, offered again on the sheet as it now stands."""
        corrected, posted = "", self.posted
        if self.row:
            # Another tab may have removed a line, and so renumbered this one.
            same = [row.number for row in newer.rows if row.line == self.row.line]
            number = self.row.number
            corrected = str(min(same, key=lambda each: abs(each - number), default=number))
        edit = Edit(newer, corrected, posted)
        edit.problem = _(
            "The sheet has changed since that page was shown, so nothing was written. "
            "Check the sheet below, then send your change again if it is still needed."
        )
        return edit
