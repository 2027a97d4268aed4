"""A skill's level, from the latest first tries."""

from django.db import models
from django.utils.translation import pgettext_lazy

from ..models import SkillTotal

WINDOW = 20  # tries remembered
PROOF_DAYS = 3


class Level(models.IntegerChoices):
    NEW = 0, pgettext_lazy("skill level", "Not started")
    STARTED = 1, pgettext_lazy("skill level", "Started")
    FAMILIAR = 2, pgettext_lazy("skill level", "Familiar")
    SOLID = 3, pgettext_lazy("skill level", "Solid")
    MASTERED = 4, pgettext_lazy("skill level", "Mastered")


def level_of(total: SkillTotal | None) -> Level:
    if total is None or not total.recent:
        return Level.NEW
    recent, right = total.recent, total.recent.count("1")
    if recent[-7:].count("1") >= 6:
        # Lucky streaks do not do: the misses before them stay in the window.
        sure = right >= 10 and 10 * right >= 9 * len(recent)
        return Level.MASTERED if sure and total.proofs >= PROOF_DAYS else Level.SOLID
    return Level.FAMILIAR if recent[-5:].count("1") >= 3 else Level.STARTED


def step_for(total: SkillTotal | None) -> int:
    return min(max(int(level_of(total)), 1), 3)


def is_weak(total: SkillTotal) -> bool:
    return "0" in total.recent[-2:]
