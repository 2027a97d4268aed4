"""One page runs every round: it asks, grades, and sums up."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from uuid import UUID, uuid4

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from pinochle_site.accounts.learners import current_learner, saved_learner
from pinochle_site.htmx import render_page
from pinochle_site.limits import too_many, within_limit

from ..models import Mode, Round
from ..quizzes import screens
from ..quizzes.kinds import all_kinds, write_question
from ..quizzes.rounds import StaleTicket, new_round, next_ticket, random_for, reissued, take_answer
from ..quizzes.tasks import Task
from ..quizzes.tickets import open_ticket


class NothingToAsk(Exception):
    """A new round was wanted, and its plan is empty."""


@dataclass(frozen=True)
class RoundPage:
    request: HttpRequest
    mode: Mode
    subject: str
    title: object
    plan: Callable[[Random], list[Task]]

    def respond(self) -> HttpResponse:
        return self._grade() if self.request.method == "POST" else self._carry_on()

    def _carry_on(self, notice: str = "") -> HttpResponse:
        played = self._round()
        if played.finished:
            return self._show(screens.summary(played), notice)
        costly = all_kinds()[played.tasks[len(played.marks)].kind].simulates
        if costly and not within_limit(self.request, "odds"):
            return too_many(self.request)
        ticket = next_ticket(current_learner(self.request), played)
        return self._show(screens.asking(ticket, ticket.question.form()), notice)

    def _grade(self) -> HttpResponse:
        ticket = open_ticket(self.request.POST.get("question", ""))
        if ticket is None or not self._is_mine(ticket.round):
            return self._carry_on(_("That answer could not be read. Please answer this question."))
        form = ticket.question.form(self.request.POST)
        if not form.is_valid():
            return self._show(screens.asking(ticket, form))
        try:
            played, answer, first = take_answer(
                saved_learner(self.request), ticket, form.cleaned_data
            )
        except StaleTicket:
            notice = _("That round is no longer open. Answer again to start a new one.")
            return self._show(screens.asking(reissued(ticket), form), notice)
        repeat = _("You have already answered that question. Only the first try counts.")
        if answer.question != write_question(ticket.question):  # another tab held its place
            return self._carry_on(repeat)
        return self._show(screens.graded(ticket, played, answer), "" if first else repeat)

    def _round(self) -> Round:
        """The one named in the address, stored or not, or else a new one."""
        try:
            uid = UUID(self.request.GET.get("round", ""))
        except ValueError:
            uid = uuid4()
        rounds = Round.objects.filter(learner_id=current_learner(self.request).pk)
        if stored := rounds.filter(uid=uid).first():
            if self._is_mine(stored):
                return stored
            uid = uuid4()
        if not (tasks := self.plan(random_for(uid))):
            raise NothingToAsk
        return new_round(uid, self.mode, self.subject, tasks)

    def _is_mine(self, played: Round) -> bool:
        return (played.mode, played.subject) == (self.mode, self.subject)

    def _show(self, screen: dict[str, object], notice: str = "") -> HttpResponse:
        context = screen | {"title": self.title, "notice": notice}
        return render_page(self.request, "lessons/round.html", "quiz", context)
