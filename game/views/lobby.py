"""Start a game, or go back to one."""

from dataclasses import replace

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from game.forms import NewGameForm
from game.models import Game, Help, Kind, Strength
from game.table.flow import begin, shuffled_deal
from game.words.house import describe_rules
from pinochle_site.accounts.learners import current_learner, saved_learner
from pinochle_site.limits import too_many, within_limit

GAMES_A_PAGE = 10


@require_http_methods(["GET", "HEAD", "POST"])
def lobby(request: HttpRequest) -> HttpResponse:
    learner = current_learner(request)
    defaults = {
        "help": Help.GUIDED,
        "partner": Strength.STEADY,
        "opponents": Strength.STEADY,
        "target": learner.rules.target,
    }
    form = NewGameForm(request.POST if request.method == "POST" else None, initial=defaults)
    if form.is_valid():
        if not within_limit(request, "new_game"):
            return too_many(request)
        learner = saved_learner(request)
        if "first" in request.POST:
            untouched = learner.games.filter(kind=Kind.FIRST, step=0, over=False).first()
            return redirect(untouched or begin(learner, Kind.FIRST))
        target = int(form.cleaned_data["target"] or learner.rules.target)
        deal = shuffled_deal(replace(learner.rules, target=target))
        return redirect(begin(learner, Kind.GAME, deal, **form.chosen()))
    games = Game.objects.filter(learner_id=learner.pk)
    context = {
        "form": form,
        "latest": games.filter(over=False).first(),
        "games": Paginator(games, GAMES_A_PAGE).get_page(request.GET.get("page")),
        "rules": describe_rules(learner.rules),
    }
    return render(request, "game/lobby.html", context)
