"""The score sheet. A post carries the sheet it was made from, so repeating it changes nothing."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from ..house import own_house
from ..sheet.editing import Edit
from ..sheet.export import write_csv
from ..sheet.forms import TeamsForm
from ..sheet.links import names_a_sheet, parse_sheet, remember, remembered, sheet_url, write_sheet
from ..sheet.page import describe_sheet
from ..sheet.sheets import Sheet

form_methods = require_http_methods(["GET", "HEAD", "POST"])


@form_methods
def score(request: HttpRequest) -> HttpResponse:
    latest = remembered(request)
    try:
        sheet = parse_sheet(request.GET) if names_a_sheet(request.GET) else latest
    except ValueError as error:
        return _start_page(request, TeamsForm(None, latest), problem=str(error))
    if sheet is None:
        return _start_page(request, TeamsForm(None, None))
    newer = latest if latest and latest.supersedes(sheet) else None
    posted = request.POST if request.method == "POST" else None
    with sheet.house.figures():
        edit = Edit(sheet, request.GET.get("line", ""), posted)
        if edit.result and newer and edit.result != newer:
            edit = edit.moved_to(newer)
        elif edit.result:
            return _save(request, edit.result)
        context = describe_sheet(edit.sheet) | {
            "edit": edit,
            "newer": sheet_url(newer) if newer and newer != edit.sheet else "",
            "link": request.build_absolute_uri(sheet_url(edit.sheet)),
        }
        return render(request, "game/tools/score.html", context)


@form_methods
def new_sheet(request: HttpRequest) -> HttpResponse:
    latest = remembered(request)
    form = TeamsForm(request.POST if request.method == "POST" else None, latest)
    # A page that was opened before the latest line was written has not asked about that line.
    agreed = not latest or not latest.lines or request.POST.get("replaces") == write_sheet(latest)
    if form.is_valid() and agreed:
        return _save(request, Sheet(own_house(request), form.names))
    return _start_page(request, form)


@require_safe
def export(request: HttpRequest) -> HttpResponse:
    try:
        sheet = parse_sheet(request.GET)
    except ValueError:
        return redirect(f"../?{request.GET.urlencode()}")
    response = HttpResponse(write_csv(sheet), content_type="text/csv; charset=utf-8")
    filename = _("pinochle-scores") + ".csv"
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response


def _start_page(request: HttpRequest, form: TeamsForm, problem: str = "") -> HttpResponse:
    latest, house = remembered(request), own_house(request)
    context: dict[str, Any] = {"form": form, "problem": problem, "house": house, "latest": latest}
    if latest:
        context["query"] = write_sheet(latest)
    return render(request, "game/tools/new_sheet.html", context)


def _save(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    response = redirect(sheet_url(sheet))
    remember(sheet, request, response)
    return response
