"""What a learner has done in the course."""

from django.db import models
from django.utils import timezone

from pinochle_site.accounts.models import Learner


class LessonDone(models.Model):
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="lessons_done")
    slug = models.SlugField()
    finished = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["learner", "slug"], name="lesson_done_once")]

    def __str__(self) -> str:
        return self.slug
