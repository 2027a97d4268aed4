"""What a learner's teachers have set them."""

from pinochle_site.accounts.models import Learner

from .marks import Mark, marks_of
from .models import Assignment, Pupil


def left_to_do(learner: Learner) -> list[Mark]:
    """In every class of theirs, the earliest set first."""
    places = list(Pupil.places_of(learner))
    work = Assignment.objects.filter(classroom__in=[each.classroom_id for each in places])
    return [mark for mark in marks_of(places, list(work)) if not mark.done]
