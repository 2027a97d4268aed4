"""A learner's course as plain JSON, for export and import. Totals are left out and recounted."""

from collections.abc import Callable, Collection, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from game.words.figures import shown_in_tens
from pinochle_site.accounts.models import Learner

from .course.outline import lessons
from .mastery.totals import lock, recount
from .models import Answer, LessonDone, Mode, Puzzle, Round, Source
from .quizzes.kinds import quiz_kinds, read_question
from .quizzes.kinds.meld import CountMeld
from .quizzes.kinds.own_puzzle import OwnPuzzle
from .quizzes.plans import FINAL, placement_units, tasks_for

EARLIEST = date(2020, 1, 1)

Rows = dict[str, list[Any]]  # unsaved, by section

# Each section's model and fields. The first field tells a row from the learner's others.
SECTIONS: dict[str, tuple[type[models.Model], Sequence[str]]] = {
    "lessons": (LessonDone, ("slug", "finished")),
    "rounds": (Round, ("uid", "mode", "subject", "plan", "marks", "updated")),
    "answers": (
        Answer,
        (
            *("uid", "source", "skill", "question", "response"),
            *("correct", "slip", "trap", "answered", "day"),
        ),
    ),
    "puzzles": (Puzzle, ("uid", "question", "due")),
}
# What a tampered question or plan can raise on its way through the engine.
_MALFORMED = (ValidationError, ValueError, TypeError, LookupError, AttributeError, ArithmeticError)


def export_course(learner: Learner) -> dict[str, Any]:
    exported = {}
    for section, (model, names) in SECTIONS.items():
        rows = model._default_manager.filter(learner_id=learner.pk).order_by("pk").values(*names)
        exported[section] = [{name: _plain(row[name]) for name in names} for row in rows]
    return exported


def read_course(data: object) -> Rows:
    """Check what `export_course` wrote, without the database. ValueError if anything is wrong."""
    if not isinstance(data, dict) or not all(isinstance(data.get(s), list) for s in SECTIONS):
        raise ValueError("the lessons and quizzes are missing")
    return {section: _read(section, data[section]) for section in SECTIONS}


def add_course(learner: Learner, read: Rows) -> int:
    """Add what the learner lacks and count the rows added. Call it inside a transaction."""
    lock(learner)
    added = 0
    for section, (model, (key, *_)) in SECTIONS.items():
        rows = model._default_manager
        known = set(rows.filter(learner=learner).values_list(key, flat=True))
        fresh = {value: row for row in read[section] if (value := getattr(row, key)) not in known}
        for row in fresh.values():
            row.learner = learner
        added += len(rows.bulk_create(fresh.values(), batch_size=1000))
    if added:
        recount(learner)
    return added


def _plain(value: object) -> object:
    if isinstance(value, date):
        return value.isoformat()
    return str(value) if isinstance(value, UUID) else value


def _read(section: str, entries: list[Any]) -> list[Any]:
    model, names = SECTIONS[section]
    rows = []
    for number, entry in enumerate(entries, 1):
        try:
            row = model(**{name: _clean(model, name, entry[name]) for name in names})
            if not _CHECKS[section](row):
                raise ValueError(section)
        except _MALFORMED as error:
            raise ValueError(f"entry {number} of {section} is not valid") from error
        rows.append(row)
    return rows


def _clean(model: Any, name: str, value: object) -> object:
    field = model._meta.get_field(name)
    if value is None and not field.null:
        raise ValueError(name)
    if value is not None and not isinstance(value, str | bool) and name not in _JSON:
        raise TypeError(name)
    cleaned = field.clean(value, None)
    if isinstance(cleaned, datetime) and timezone.is_naive(cleaned):
        raise ValueError(name)
    day = cleaned.astimezone(UTC).date() if isinstance(cleaned, datetime) else cleaned
    if isinstance(day, date) and not EARLIEST <= day <= timezone.localdate() + timedelta(days=3):
        raise ValueError(name)
    return cleaned


def _is_round(played: Round) -> bool:
    subjects: dict[str, Collection[str]] = {
        Mode.QUIZ: quiz_kinds(),
        Mode.PLACEMENT: placement_units(),
    }
    for task in played.tasks:
        drills = [(each.kind, each.trap) for each in tasks_for(task.skill)]
        if (task.kind, task.trap) not in drills or task.step not in (None, 1, 2, 3):
            return False
        if task.puzzle and str(UUID(task.puzzle)) != task.puzzle:
            return False
    played.set_marks(played.marks)
    sized = len(played.marks) <= len(played.plan) <= FINAL and set(played.marks) <= {"0", "1"}
    return sized and played.subject in subjects.get(played.mode, [""])


def _is_answer(answer: Answer) -> bool:
    question, response = read_question(answer.question), answer.response
    if not question.guesses():  # grading it raises if its cards make no sense
        return False
    if answer.source == Source.GAME and isinstance(question, CountMeld):
        total = response["total"]  # the table takes any figure
        return response == {"total": total} and type(total) is int and abs(total) < 2**63
    typed = {name: str(v) if type(v) is int else v for name, v in response.items()}
    with shown_in_tens(False):
        form = question.form(typed)
        return form.is_valid() and form.cleaned_data == response


def _is_puzzle(puzzle: Puzzle) -> bool:
    question = read_question(puzzle.question)
    if not isinstance(question, OwnPuzzle):
        return False
    return bool(question.tidy(question.solution) and question.reasons(question.solution))


_JSON = ("plan", "question", "response")
_CHECKS: dict[str, Callable[[Any], bool]] = {
    "lessons": lambda done: done.slug in lessons(),
    "rounds": _is_round,
    "answers": _is_answer,
    "puzzles": _is_puzzle,
}
