"""The account page, for guests too: time zone, download, import and deletion."""

from allauth.account.forms import ReauthenticateForm
from django.contrib import messages
from django.contrib.auth import logout
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.tools.sheet.links import COOKIE as SCORE_SHEET_COOKIE
from pinochle_site.limits import too_many, within_limit

from .forms import ImportForm, TimeZoneForm
from .learners import current_learner, saved_learner
from .transfer import export_learner, import_learner, read_export

form_page = require_http_methods(["GET", "HEAD", "POST"])


@form_page
def account(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _account_page(request)
    form = TimeZoneForm(request.POST)
    if not form.is_valid():
        return _account_page(request, zone_form=form)
    learner = saved_learner(request)
    learner.time_zone = form.cleaned_data["time_zone"]
    learner.save(update_fields=["time_zone"])
    messages.success(request, _("Your time zone is saved."))
    return redirect("account")


@never_cache
@require_safe
def download(request: HttpRequest) -> HttpResponse:
    learner = current_learner(request)
    if learner.pk and not within_limit(request, "transfer"):
        return too_many(request)
    name = f"pinochle-{timezone.localdate()}.json"
    return JsonResponse(
        export_learner(learner),
        json_dumps_params={"separators": (",", ":")},
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


@form_page
def upload(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    if not within_limit(request, "transfer"):
        return too_many(request)
    form = ImportForm(request.POST, request.FILES)
    if form.is_valid():
        try:
            export = read_export(form.cleaned_data["file"].read())
        except ValidationError as error:
            form.add_error("file", error)
        else:
            added = import_learner(saved_learner(request), export)
            nothing_new = _("Everything in that file was here already.")
            messages.success(request, _("Your file has been imported.") if added else nothing_new)
            return redirect(reverse("account") + "#main")  # or the form's #import would stay
    return _account_page(request, import_form=form)


@form_page
def delete(request: HttpRequest) -> HttpResponse:
    learner = current_learner(request)
    confirmed = "delete" in request.POST
    form = learner.user and ReauthenticateForm(request.POST or None, user=learner.user)
    if not confirmed or (form and not form.is_valid()):
        return render(request, "account/delete.html", {"form": form})
    logout(request)
    if (owner := learner.user or learner).pk:
        owner.delete()
    messages.success(request, _("Everything has been deleted."))
    response = redirect("home")
    response.delete_cookie(SCORE_SHEET_COOKIE)
    return response


def _account_page(request: HttpRequest, **bound: TimeZoneForm | ImportForm) -> HttpResponse:
    zone_form = TimeZoneForm(initial={"time_zone": current_learner(request).time_zone})
    forms = {"zone_form": zone_form, "import_form": ImportForm()}
    return render(request, "account/account.html", forms | bound)
