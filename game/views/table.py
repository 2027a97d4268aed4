"""The table. An illegal card or a stale post is an ordinary answer, so its status is 200."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import reswap, retarget

from game.coach import Level
from game.models import Game, Help, Overtaken
from game.table import commands, flow
from game.table.drawers import drawer_contents, drawers_on_offer
from game.table.page import Reply, TablePage
from game.table.stages import DECISIONS, Stage, stage_of
from game.words.said import say
from pinochle_site.accounts.learners import current_learner, saved_learner
from pinochle_site.htmx import render_page, wants_part
from pinochle_site.limits import too_many, within_limit

from .owned import owned


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@owned(Game)
def table(request: HttpRequest, game: Game) -> HttpResponse:
    if request.method != "POST":
        game.learner = current_learner(request)
        return _show(request, game, Reply(moving=True))
    game.learner = saved_learner(request)
    if request.POST.keys() & {"hint", "about"} and not within_limit(request, "hint"):
        return too_many(request)
    stage, step = stage_of(game), game.step
    try:
        if request.POST.get("step") != str(step):
            raise Overtaken
        if _gets_plain_advice(request, game):
            flow.note_advice(game, flow.advice_for(game, Level.STEADY))
        reply = commands.run(game, request.POST)
    except Overtaken:
        game = game.learner.games.get(pk=game.pk)
        if commands.was_carried_out(game, request.POST):  # only its answer was lost
            return _show(request, game, Reply(moving=True))
        text = _(
            "The game had already moved on since that page was shown. Here it is as it stands."
        )
        return _show(request, game, Reply(problem=say(text)))
    if reply.moving:
        _note_introduced(game, stage)
    if game.step != step and not wants_part(request):
        return redirect(game)
    return _show(request, game, reply)


def _show(request: HttpRequest, game: Game, reply: Reply) -> HttpResponse:
    page = TablePage(game, reply)
    drawers = drawers_on_offer(page)
    if reply.drawer not in drawers:
        reply.drawer = ""
    drawer = {"title": drawers.get(reply.drawer), **drawer_contents(page)}
    context = {"page": page, "drawers": drawers, "drawer": drawer}
    if reply.advice:
        return render_page(request, "game/table.html", "advice", context)
    if _gets_plain_advice(request, game):
        context["plain"] = TablePage(game, Reply(advice=flow.advice_for(game, Level.STEADY)))
    response = render_page(request, "game/table.html", "table", context)
    # A request for a hint aims at the hint's own place, but may get the whole table back.
    return reswap(retarget(response, "#table"), "outerHTML")


def _gets_plain_advice(request: HttpRequest, game: Game) -> bool:
    """Without JavaScript advice cannot follow in a request of its own, so principles give it."""
    return not wants_part(request) and game.help == Help.GUIDED and stage_of(game) in DECISIONS


def _note_introduced(game: Game, stage: Stage) -> None:
    if game.help == Help.GUIDED and stage not in game.learner.introduced:
        game.learner.introduced.append(stage.value)
        game.learner.save(update_fields=["introduced"])
