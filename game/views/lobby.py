"""The page that starts a game, or goes back to one."""

from dataclasses import replace

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from game.coach import Level
from game.forms import NewGameForm
from game.models import Help, Kind, Seat, rules_of
from game.rules import write_deal
from game.table.flow import FIRST_DEAL, begin, shuffled_deal
from game.words.house import describe_rules
from pinochle_site.accounts.learners import current_learner, saved_learner
from pinochle_site.limits import too_many, within_limit

GAMES_A_PAGE = 10


@require_http_methods(["GET", "HEAD", "POST"])
def lobby(request: HttpRequest) -> HttpResponse:
    learner = current_learner(request)
    defaults: dict[str, object] = {
        "help": Help.GUIDED,
        "partner": Level.STEADY,
        "opponents": Level.STEADY,
        "target": rules_of(learner).target,
    }
    seats = Seat.held_by(learner)
    if last := seats.filter(game__kind=Kind.GAME).first():
        defaults |= last.settings
    form = NewGameForm(request.POST if request.method == "POST" else None, initial=defaults)
    if form.is_valid():
        if not within_limit(request, "new_game"):
            return too_many(request)
        learner = saved_learner(request)
        if "first" in request.POST:
            untouched = learner.games.filter(kind=Kind.FIRST, notation=write_deal(FIRST_DEAL))
            return redirect(untouched.first() or begin(learner, Kind.FIRST))
        if "single" in request.POST:
            return redirect(begin(learner, Kind.SINGLE))
        target = int(form.cleaned_data["target"] or rules_of(learner).target)
        deal = shuffled_deal(replace(rules_of(learner), target=target))
        return redirect(begin(learner, Kind.GAME, deal, 0, {}, **form.chosen()))
    context = {
        "form": form,
        "latest": seats.filter(game__over=False).first(),
        "seats": Paginator(seats, GAMES_A_PAGE).get_page(request.GET.get("page")),
        "rules": describe_rules(rules_of(learner)),
    }
    return render(request, "game/lobby.html", context)
