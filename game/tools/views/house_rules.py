"""Choose house rules, share them, and take a friend's."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from pinochle_site.accounts.learners import saved_learner

from ..house import House, own_house, parse_house
from ..questions import HouseRulesForm, presets


@never_cache  # or Back would show the old rules as "Your rules now"
@require_http_methods(["GET", "HEAD", "POST"])
def house_rules(request: HttpRequest) -> HttpResponse:
    own, posted = own_house(request), request.method == "POST"
    code = (request.POST if posted else request.GET).get("rules")
    form = HouseRulesForm(request.POST if posted and code is None else None, own)
    shared, problem = None, ""
    if code is not None:
        try:
            shared = parse_house(code)
        except ValueError as error:
            problem = str(error)
    if posted and (chosen := form.house if form.is_valid() else shared):
        return _adopt(request, chosen)
    context = {
        "own": own,
        "shared": shared,
        "problem": problem,
        "form": form,
        "presets": presets(),
        "school": House(),
        "link": request.build_absolute_uri(f"{reverse('tools:house_rules')}?rules={own}"),
    }
    page = "shared_rules" if shared else "house_rules"
    return render(request, f"game/tools/{page}.html", context)


def _adopt(request: HttpRequest, house: House) -> HttpResponse:
    learner = saved_learner(request)
    learner.house_rules, learner.in_tens = str(house.rules), house.in_tens
    learner.save(update_fields=["house_rules", "in_tens"])
    messages.success(request, _("Saved. Lessons, quizzes and new games now follow these rules."))
    return redirect("tools:house_rules")
