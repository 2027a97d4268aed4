"""Answers stored without asking their questions."""

from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from lessons.mastery.totals import record
from lessons.models import Answer, Source
from lessons.skills import Skill


def answered(learner, marks, skill=Skill.BEATING, days_ago=0, source=Source.MIXED, slip=None):
    """One answer for each 1 or 0. Each sets the trap for `slip`, and a wrong one falls into it."""
    when = timezone.now() - timedelta(days=days_ago)
    for mark in marks:
        answer = Answer(learner=learner, uid=uuid4(), source=source, skill=skill, trap=slip or "")
        answer.question, answer.response, answer.correct = {}, {}, mark == "1"
        answer.answered, answer.day = when, timezone.localdate(when)
        record(answer, [slip] if slip and mark == "0" else [])
    return learner.skill_totals.filter(skill=skill).first()


def totals_of(learner):
    tables = (learner.skill_totals, learner.slip_totals, learner.day_totals)
    return [sorted(str(row[2:]) for row in table.values_list()) for table in tables]
