"""A guest's work joins the account that they sign up for or log in to."""

from pinochle_site.accounts.models import Learner

from .mastery.totals import lock, recount
from .models import Answer, LessonDone, Puzzle, Round

_KEYS = {LessonDone: "slug", Round: "uid", Answer: "uid", Puzzle: "uid"}


def move_course(guest: Learner, learner: Learner, **kwargs: object) -> None:
    """Where both hold the same thing, the account's stays. Levels follow from all the answers."""
    lock(learner)
    moved = {}
    for model, key in _KEYS.items():
        rows = model._default_manager
        known = rows.filter(learner=learner).values(key)
        fresh = rows.filter(learner=guest).exclude(**{f"{key}__in": known})
        moved[model] = fresh.update(learner=learner)
    if moved[Answer]:
        recount(learner)
