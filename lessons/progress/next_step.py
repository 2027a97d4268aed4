"""The one thing most worth doing next."""

from collections.abc import Iterator
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..mastery.levels import Level
from ..quizzes.kinds import kind_for
from ..quizzes.plans import RULE_UNITS
from .standing import Standing, UnitLine

PRESSING = 3  # due skills that come before anything new


class Step(NamedTuple):
    label: str
    reason: str
    url: str


def next_step(standing: Standing) -> Step:
    return next(_steps(standing))


def _steps(standing: Standing) -> Iterator[Step]:
    """Best first. The last always applies."""
    today, practice = standing.todays_practice, reverse("lessons:practice")
    if today and not today.finished:
        reason = _("You are part of the way through it.")
        yield Step(_("Finish today’s practice"), reason, today.get_absolute_url())
    due = ngettext(
        "%(count)s skill is due for review.", "%(count)s skills are due for review.", standing.due
    ) % {"count": standing.due}
    if not today and standing.due >= PRESSING:
        yield Step(_("Start today’s practice"), due, practice)
    for line in [] if standing.final.passed else standing.units[:RULE_UNITS]:
        yield from _in_unit(line)
    if not standing.games:
        reason = _("You know the rules. Now try them at the table, with every card explained.")
        yield Step(_("Play a game"), reason, reverse("game:lobby"))
    if not today and standing.due:
        yield Step(_("Start today’s practice"), due, practice)
    if not today and any(line.weak for line in standing.skills.values()):
        reason = _("Five minutes on what you missed lately.")
        yield Step(_("Start today’s practice"), reason, practice)
    for line in standing.units[RULE_UNITS:]:
        yield from _in_unit(line)
    if not standing.final.passed:
        reason = _("See whether you are ready for a real table.")
        yield Step(_("Take the final test"), reason, reverse("lessons:final"))
    reason = _("The course is done. Playing keeps it fresh.")
    yield Step(_("Play a game"), reason, reverse("game:lobby"))


def _in_unit(line: UnitLine) -> Iterator[Step]:
    """Its lessons, then a quiz on what they taught."""
    for lesson, done in line.lessons:
        if not done:
            label = _("Lesson: %(title)s") % {"title": lesson.title}
            reason = _("The next lesson of the course takes about three minutes.")
            yield Step(label, reason, reverse("lessons:lesson", args=[lesson.slug]))
    for skill in line.skills:
        if skill.level is Level.NEW:
            label = _("Quiz: %(title)s") % {"title": kind_for(skill.skill).title}
            reason = _("You have read the lesson. Ten questions will make it stick.")
            yield Step(label, reason, reverse("lessons:quiz", args=[skill.quiz]))
