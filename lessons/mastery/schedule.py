"""When a skill is next due, by FSRS. Time is counted in the learner's calendar days."""

from datetime import UTC, date, datetime, time

from fsrs import Card, Rating, Scheduler, State

from ..models import SkillTotal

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
