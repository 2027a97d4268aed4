"""The course's table of contents."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from pinochle_site.accounts.learners import current_learner

from ..models import LessonDone
from ..quizzes.plans import placement_units
from .outline import lessons, units


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    course = lessons()
    finished = LessonDone.objects.filter(learner_id=current_learner(request).pk, slug__in=course)
    done = set(finished.values_list("slug", flat=True))
    unfinished = [unit for unit in units() if not done >= {each.slug for each in unit.lessons}]
    context = {
        "units": units(),
        "done": done,
        "total": len(course),
        "next": next((each for slug, each in course.items() if slug not in done), None),
        "testable": [unit for unit in unfinished if unit.slug in placement_units()],
    }
    return render(request, "lessons/course/index.html", context)
