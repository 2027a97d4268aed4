"""A skill's level, from the latest first tries, and when FSRS makes it due, in calendar days."""

from datetime import UTC, date, datetime, time

from django.db import models
from django.utils.translation import pgettext_lazy
from fsrs import Card, Rating, Scheduler, State

from ..models import SkillTotal

WINDOW = 20  # tries remembered
PROOF_DAYS = 3


class Mastery(models.IntegerChoices):
    NEW = 0, pgettext_lazy("skill level", "Not started")
    STARTED = 1, pgettext_lazy("skill level", "Started")
    FAMILIAR = 2, pgettext_lazy("skill level", "Familiar")
    SOLID = 3, pgettext_lazy("skill level", "Solid")
    MASTERED = 4, pgettext_lazy("skill level", "Mastered")


def level_of(total: SkillTotal | None) -> Mastery:
    if total is None or not total.recent:
        return Mastery.NEW
    recent, right = total.recent, total.recent.count("1")
    if recent[-7:].count("1") >= 6:
        # Lucky streaks do not do: the misses before them stay in the window.
        sure = right >= 10 and 10 * right >= 9 * len(recent)
        return Mastery.MASTERED if sure and total.proofs >= PROOF_DAYS else Mastery.SOLID
    return Mastery.FAMILIAR if recent[-5:].count("1") >= 3 else Mastery.STARTED


def step_for(total: SkillTotal | None) -> int:
    return min(max(int(level_of(total)), 1), 3)


def is_weak(total: SkillTotal) -> bool:
    return "0" in total.recent[-2:]


LONGEST_GAP = 120  # days

_scheduler = Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=LONGEST_GAP, enable_fuzzing=False
)


def review(total: SkillTotal, correct: bool, day: date) -> None:
    """A day's first try is a review, and so is its first miss. More tries that day add nothing."""
    day = max(day, total.reviewed or day)  # a traveller's clock may go back
    if day == total.reviewed and (correct or total.lapsed):
        return
    card = Card(
        card_id=0,
        state=State.Review if total.reviewed else State.Learning,
        stability=total.stability,
        difficulty=total.difficulty,
        last_review=_midnight(total.reviewed) if total.reviewed else None,
    )
    rating = Rating.Good if correct else Rating.Again
    card, _ = _scheduler.review_card(card, rating, _midnight(day))
    total.stability, total.difficulty = card.stability, card.difficulty
    total.reviewed, total.lapsed, total.due = day, not correct, card.due.date()


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)
