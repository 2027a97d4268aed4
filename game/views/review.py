"""The review of a finished deal, and a second try at each of its key moments."""

from contextlib import suppress

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from game.coach import Review, is_ready, parse_review, review_deal, warm_up, write_review
from game.models import DealRecord
from game.sharing import write_link
from game.signals import deal_reviewed
from game.table.moments import ReviewPage
from pinochle_site.htmx import render_page, wants_part
from pinochle_site.limits import too_many, within_limit

from .owned import owned, record_in


@require_http_methods(["GET", "HEAD", "POST"])
@owned(record_in)
def review(request: HttpRequest, record: DealRecord) -> HttpResponse:
    """A GET shows what is stored. A POST works the review out, once."""
    found = _stored(record)
    if request.method == "POST" and not found:
        warm_up()
        if is_ready():
            if not within_limit(request, "review"):
                return too_many(request)
            found = _work_out(record)
    if request.method == "POST" and found and not wants_part(request):
        return redirect(record)
    context = {
        "played": record.played,
        "scores": record.scores,
        "review": found and ReviewPage(found, record.deal),
        "settings": record.seat.settings,
        "waiting": request.method == "POST",
        "link": write_link(record.deal, record.seat.number),
    }
    part = "summary" if "summary" in request.POST else "review"
    return render_page(request, "game/review.html", part, context)


@require_http_methods(["GET", "HEAD", "POST"])
@owned(record_in)
def retry(request: HttpRequest, record: DealRecord, number: int) -> HttpResponse:
    found = _stored(record)
    if not found or not 1 <= number <= len(found.moments):
        raise Http404
    key = ReviewPage(found, record.deal).moments[number - 1]
    move = request.POST.get("move") or " ".join(request.POST.getlist("card"))
    if request.method == "POST" and not within_limit(request, "hint"):
        return too_many(request)
    result = key.judge(move) if request.method == "POST" else None
    context = {"played": record.played, "key": key, "result": result}
    return render_page(request, "game/retry.html", "retry", context)


def _stored(record: DealRecord) -> Review | None:
    # A review can always be worked out again, so one that cannot be read is as good as none.
    with suppress(ValueError):
        return parse_review(record.review)
    return None


def _work_out(record: DealRecord) -> Review:
    found = review_deal(record.deal, record.seat.number, record.advised)
    unchanged = DealRecord.objects.filter(pk=record.pk, review=record.review)
    if unchanged.update(review=write_review(found), points_lost=found.points_lost):
        deal_reviewed.send(DealRecord, record=record, review=found)
    return found
