"""The table. An illegal card or a stale post is an ordinary answer, so its status is 200."""

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import reswap, retarget

from game.models import Help, Overtaken, Seat
from game.table import commands, flow
from game.table.drawers import TITLES, drawer_contents, drawers_on_offer
from game.table.flow import Stage, is_deciding, stage_of
from game.table.page import Reply, TablePage, topic_of
from game.table.rendering import draw
from game.words.said import say
from pinochle_site.accounts.learners import saved_learner
from pinochle_site.htmx import wants_part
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
        if _gets_plain_advice(request, seat):
            flow.note_advice(seat, flow.advice_for(seat))
        reply = commands.run(seat, request.POST)
    except Overtaken:
        if request.POST.get("hint") == "unasked":  # the learner has played on without it
            return HttpResponse(status=204)
        if not (fresh := seat_at(seat.game_id, learner)):
            raise Seat.DoesNotExist from None
        seat = fresh
        if commands.was_carried_out(seat, request.POST):  # only its answer was lost
            return _show(request, seat, Reply(moving=True))
        text = _(
            "The game had already moved on since that page was shown. Here it is as it stands."
        )
        return _show(request, seat, Reply(problem=say(text)))
    if (
        reply.moving
        and seat.help == Help.GUIDED
        and (stage is Stage.PLAY or not flow.is_narrated(seat))
    ):
        learner.introduce(topic_of(stage, seat.view))
    if seat.game.step != step and not wants_part(request):
        return redirect(seat)
    return _show(request, seat, reply)


def _show(request: HttpRequest, seat: Seat, reply: Reply) -> HttpResponse:
    page = TablePage(seat, reply)
    drawers = drawers_on_offer(page)
    if reply.drawer not in drawers:
        reply.drawer = ""

    def panel(name: str) -> str:
        """The parts that are seldom drawn are ordinary templates."""
        drawer = {"title": TITLES.get(reply.drawer), **drawer_contents(page)}
        context = {"page": page, "view": page.view, "reply": reply, "drawer": drawer}
        return render_to_string(f"game/table/{name}.html", context, request)

    context = {"page": page, "path": request.path}
    if reply.advice and wants_part(request):
        return HttpResponse(draw("hint", **context))
    plain = _gets_plain_advice(request, seat) and not reply.advice
    html = draw(
        "table",
        plain=plain and TablePage(seat, Reply(advice=flow.advice_for(seat))),
        token=get_token(request),
        drawers=drawers,
        panel=panel,
        **context,
    )
    if not wants_part(request):
        return render(request, "game/table.html", {"table": html})
    # A request for a hint aims at the hint's own place, but may get the whole table back.
    return reswap(retarget(HttpResponse(html), "#table"), "outerHTML")


def _gets_plain_advice(request: HttpRequest, seat: Seat) -> bool:
    """Without JavaScript advice cannot follow in a request of its own, so the page brings it."""
    return not wants_part(request) and seat.help == Help.GUIDED and is_deciding(seat)
