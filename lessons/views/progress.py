"""The progress page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from pinochle_site.accounts.learners import current_learner

from ..progress.charts import accuracy_chart, points_lost_chart
from ..progress.next_step import next_step
from ..progress.standing import Standing


@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    learner = current_learner(request)
    standing = Standing(learner)
    context = {
        "standing": standing,
        "next": next_step(standing),
        "accuracy": accuracy_chart(learner),
        "points_lost": points_lost_chart(learner),
    }
    return render(request, "lessons/progress.html", context)
