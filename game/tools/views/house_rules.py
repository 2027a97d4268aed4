"""Choose house rules, print or share them, and take a friend's."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.rules import SINGLE, VARIANTS, Rules
from game.words.house import GAME_SUMMARIES, GAMES
from pinochle_site.accounts.learners import saved_learner

from ..agreement import agreement
from ..house import House, own_house, parse_house, usual_house
from ..questions import HouseRulesForm, Preset, presets


@never_cache  # or Back would show the old rules as "Your rules now"
@require_http_methods(["GET", "HEAD", "POST"])
def house_rules(request: HttpRequest) -> HttpResponse:
    """`variant` is the game whose presets and questions are shown. Only a POST saves anything."""
    own, posted = own_house(request), request.method == "POST"
    sent = request.POST if posted else request.GET
    code, key = sent.get("rules"), sent.get("variant", own.rules.variant.key)
    variant = VARIANTS.get(key, own.rules.variant)
    usual = usual_house(Rules.of(variant))
    shared, problem = None, "" if key in VARIANTS else _("Choose one of the games below.")
    answers = sent if posted and code is None and not problem else None
    form = HouseRulesForm(answers, own if variant is own.rules.variant else usual)
    if code is not None:
        try:
            shared = parse_house(code)
        except ValueError as error:
            problem = str(error)
    if posted and (chosen := form.house if form.is_valid() else shared):
        return _adopt(request, chosen)
    first = _("The school rules") if variant is SINGLE else _("The usual rules")
    context = {
        "own": own,
        "shared": shared,
        "problem": problem,
        "form": form,
        "games": GAMES.items(),
        "game": GAME_SUMMARIES[variant],
        "presets": [Preset(first, usual), *presets(variant)],
        "school": House(),
        "link": request.build_absolute_uri(f"{reverse('tools:house_rules')}?rules={own}"),
    }
    page = "shared_rules" if shared else "house_rules"
    return render(request, f"game/tools/{page}.html", context)


@never_cache
@require_safe
def table_rules(request: HttpRequest) -> HttpResponse:
    own = own_house(request)
    try:
        house = parse_house(request.GET.get("rules", str(own)))
    except ValueError:  # the chooser says what is wrong
        return redirect(f"{reverse('tools:house_rules')}?{request.GET.urlencode()}")
    variant = house.rules.variant
    with house.figures():
        context = {
            "own": own,
            "house": house,
            "game": GAME_SUMMARIES[variant],
            "sections": agreement(house.rules),
            "copies": range(1, variant.copies + 1),
        }
        return render(request, "game/tools/table_rules.html", context)


def _adopt(request: HttpRequest, house: House) -> HttpResponse:
    learner = saved_learner(request)
    learner.house_rules, learner.in_tens = str(house.rules), house.in_tens
    learner.save(update_fields=["house_rules", "in_tens"])
    messages.success(request, _("Saved. Lessons, quizzes and new games now follow these rules."))
    return redirect("tools:house_rules")
