"""The table. An illegal card or a stale post is an ordinary answer, so its status is 200."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import reswap, retarget

from game.coach import is_ready
from game.models import Help, Overtaken, Seat
from game.table import commands, flow
from game.table.drawers import drawer_contents, drawers_on_offer
from game.table.flow import Stage, is_deciding, stage_of
from game.table.page import Reply, TablePage
from game.words.said import say
from pinochle_site.accounts.learners import saved_learner
from pinochle_site.htmx import render_page, wants_part
from pinochle_site.limits import too_many, within_limit

from .owned import owned, seat_at


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@owned(seat_at)
def table(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return _show(request, seat, Reply(moving=True))
    learner = saved_learner(request)
    if request.POST.keys() & {"hint", "about"} and not within_limit(request, "hint"):
        return too_many(request)
    stage, step = stage_of(seat), seat.game.step
    try:
        if request.POST.get("step") != str(step):
            raise Overtaken
        if _gets_plain_advice(request, seat) and not is_ready():
            flow.note_advice(seat, flow.advice_for(seat))
        reply = commands.run(seat, request.POST)
    except Overtaken:
        if not (fresh := seat_at(seat.game_id, learner)):
            raise Seat.DoesNotExist from None
        seat = fresh
        if commands.was_carried_out(seat, request.POST):  # only its answer was lost
            return _show(request, seat, Reply(moving=True))
        text = _(
            "The game had already moved on since that page was shown. Here it is as it stands."
        )
        return _show(request, seat, Reply(problem=say(text)))
    if reply.moving:
        _note_introduced(seat, stage)
    if seat.game.step != step and not wants_part(request):
        return redirect(seat)
    return _show(request, seat, reply)


def _show(request: HttpRequest, seat: Seat, reply: Reply) -> HttpResponse:
    page = TablePage(seat, reply)
    drawers = drawers_on_offer(page)
    if reply.drawer not in drawers:
        reply.drawer = ""
    drawer = {"title": drawers.get(reply.drawer), **drawer_contents(page)}
    context = {"page": page, "drawers": drawers, "drawer": drawer}
    if reply.advice:
        return render_page(request, "game/table.html", "advice", context)
    if _gets_plain_advice(request, seat):
        context["plain"] = TablePage(seat, Reply(advice=flow.advice_for(seat)))
    response = render_page(request, "game/table.html", "table", context)
    # A request for a hint aims at the hint's own place, but may get the whole table back.
    return reswap(retarget(response, "#table"), "outerHTML")


def _gets_plain_advice(request: HttpRequest, seat: Seat) -> bool:
    """Without JavaScript advice cannot follow in a request of its own, so the page brings it."""
    return not wants_part(request) and seat.help == Help.GUIDED and is_deciding(seat)


def _note_introduced(seat: Seat, stage: Stage) -> None:
    if seat.help == Help.GUIDED and stage not in seat.person.introduced:
        seat.person.introduced.append(stage.value)
        seat.person.save(update_fields=["introduced"])
