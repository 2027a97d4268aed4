"""What the page of a round shows: a question, its result, or the summary."""

from dataclasses import replace

from game.rules import SCHOOL
from game.words.house import describe_rules
from game.words.said import last_lesson, say

from ..mastery.topics import topics
from ..models import Answer, Round
from ..slips import Slip
from .forms import AnswerForm
from .rounds import answers_of
from .tasks import STEPS
from .tickets import Ticket


def asking(ticket: Ticket, form: AnswerForm) -> dict[str, object]:
    return _question(ticket) | {"form": form, "sealed": ticket.seal(), "done": ticket.position}


def graded(ticket: Ticket, played: Round, answer: Answer) -> dict[str, object]:
    reasons = ticket.question.reasons(answer.response)
    return _question(ticket) | {
        "round": played,
        "done": len(played.marks),
        "answer": answer,
        "response": answer.response,
        "solution": ticket.question.solution,
        "reasons": reasons,
        "lesson": say("").taught_in(last_lesson(reasons) or ticket.task.skill.lesson),
        "diagnosis": Slip(answer.slip).explanation if answer.slip else None,
    }


def summary(played: Round) -> dict[str, object]:
    answers = answers_of(played)
    return {
        "round": played,
        "steps": STEPS,
        "answers": answers,
        "topics": topics(answer for _, answer in answers),
    }


def _question(ticket: Ticket) -> dict[str, object]:
    return {
        "round": ticket.round,
        "steps": STEPS,
        "number": ticket.position + 1,
        "task": ticket.task,
        "question": ticket.question,
        # The length of the game changes no answer.
        "house_rules": describe_rules(replace(ticket.question.rules, target=SCHOOL.target)),
    }
