"""The final test's own page: where the learner stands, and the way into its deal."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.models import Kind
from game.table import begin
from pinochle_site.accounts.learners import current_learner
from pinochle_site.limits import too_many, within_limit

from ..mastery.final import FinalTest
from ..mastery.totals import lock
from ..models import PASS_MARK
from ..quizzes.plans import FINAL


@require_http_methods(["GET", "HEAD", "POST"])
def final(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _deal(request) if within_limit(request, "new_game") else too_many(request)
    test = FinalTest.of(current_learner(request))
    context = {
        "test": test,
        "topics": test.advice(),
        "count": FINAL,
        "needed": FINAL * PASS_MARK // 100,
    }
    return render(request, "lessons/final.html", context)


@transaction.atomic
def _deal(request: HttpRequest) -> HttpResponse:
    learner = current_learner(request)
    lock(learner)
    test = FinalTest.of(learner)
    if not (test.questions and test.questions.passed):
        messages.info(request, _("The questions come first: pass them, then play the deal."))
        return redirect("lessons:final")
    if test.passed:
        return redirect("lessons:final")
    return redirect(test.game if test.game and not test.played else begin(learner, Kind.TEST))
