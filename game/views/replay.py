"""A finished deal with all hands open, and the link that lets anyone play its cards."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from game.forms import PlayersForm
from game.models import DealRecord, Kind
from game.sharing import parse_link
from game.table.flow import begin
from game.table.scene import Scene
from game.words.house import describe_rules
from game.words.play import tell_action
from game.words.seats import seen_by
from pinochle_site.accounts.learners import saved_learner
from pinochle_site.htmx import render_page
from pinochle_site.limits import too_many, within_limit

from .owned import owned, record_in


@require_safe
@owned(record_in)
def steps(request: HttpRequest, record: DealRecord) -> HttpResponse:
    played, seat = record.played, record.seat.number
    states = list(played.deal.history())
    last = len(states) - 1
    at = {str(number): number for number in range(len(states))}.get(request.GET.get("at", ""), 0)
    deal = states[at]
    eyes = seen_by(view := deal.view(seat))
    context = {
        "played": played,
        "deal": deal,
        "scene": Scene(view, deciding=False, keeps_last_trick=True),
        "others": [(eyes.labels[each], deal.hands[each]) for each in eyes.clockwise[1:]],
        "said": tell_action(states[at - 1], deal, seat) if at else None,
        "at": at,
        "last": last,
        "previous": max(at - 1, 0),
        "following": min(at + 1, last),
    }
    return render_page(request, "game/steps.html", "step", context)


@require_http_methods(["GET", "HEAD", "POST"])
def shared(request: HttpRequest, code: str) -> HttpResponse:
    try:
        deal = parse_link(code)
    except ValueError:
        return render(request, "game/shared.html", status=404)
    if request.method != "POST":
        context = {"hand": deal.hands[0], "rules": describe_rules(deal.rules)}
        return render(request, "game/shared.html", context)
    if not within_limit(request, "new_game"):
        return too_many(request)
    form = PlayersForm(request.POST)  # "Play it again" brings the settings along
    settings = form.chosen() if form.is_valid() else {}
    return redirect(begin(saved_learner(request), Kind.SINGLE, deal, 0, **settings))
