"""The review of a finished deal, and a second try at each of its key moments."""

from contextlib import suppress

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from game.coach import Review, is_ready, parse_review, review_deal, warm_up, write_review
from game.models import PlayedDeal
from game.sharing import write_link
from game.signals import deal_reviewed
from game.table.moments import ReviewPage
from game.words.seats import LEARNER
from pinochle_site.htmx import render_page, wants_part
from pinochle_site.limits import too_many, within_limit

from .owned import owned


@require_http_methods(["GET", "HEAD", "POST"])
@owned(PlayedDeal)
def review(request: HttpRequest, played: PlayedDeal) -> HttpResponse:
    """A GET shows what is stored. A POST works the review out, once."""
    found = _stored(played)
    if request.method == "POST" and not found:
        warm_up()
        if is_ready():
            if not within_limit(request, "review"):
                return too_many(request)
            found = _work_out(played)
    if request.method == "POST" and found and not wants_part(request):
        return redirect(played)
    context = {
        "played": played,
        "review": found and ReviewPage(found, played.deal),
        "waiting": request.method == "POST",
        "link": write_link(played.deal),
    }
    part = "summary" if "summary" in request.POST else "review"
    return render_page(request, "game/review.html", part, context)


@require_http_methods(["GET", "HEAD", "POST"])
@owned(PlayedDeal)
def retry(request: HttpRequest, played: PlayedDeal, number: int) -> HttpResponse:
    found = _stored(played)
    if not found or not 1 <= number <= len(found.moments):
        raise Http404
    key = ReviewPage(found, played.deal).moments[number - 1]
    result = key.judge(request.POST.get("move", "")) if request.method == "POST" else None
    context = {"played": played, "key": key, "result": result}
    return render_page(request, "game/retry.html", "retry", context)


def _stored(played: PlayedDeal) -> Review | None:
    # A review can always be worked out again, so one that cannot be read is as good as none.
    with suppress(ValueError):
        return parse_review(played.review)
    return None


def _work_out(played: PlayedDeal) -> Review:
    found = review_deal(played.deal, LEARNER, played.advised)
    unchanged = PlayedDeal.objects.filter(pk=played.pk, review=played.review)
    if unchanged.update(review=write_review(found), points_lost=found.points_lost):
        deal_reviewed.send(PlayedDeal, played=played, review=found)
    return found
