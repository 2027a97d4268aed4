"""A lesson. Tries are GET requests and store nothing; going on records the lesson as done."""

from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from pinochle_site.accounts.learners import current_learner, saved_learner
from pinochle_site.htmx import wants_part

from ..models import LessonDone
from .blocks import Exercise, Recap
from .document import read_document
from .glossary import terms
from .outline import lessons, units


@require_http_methods(["GET", "HEAD", "POST"])
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    course = lessons()
    if slug not in course:
        raise Http404
    order = list(course)
    following = next((course[each] for each in order[order.index(slug) + 1 :]), None)
    back = _local_path(request.GET.get("back", ""))
    query = f"?{urlencode({'back': back})}" if back else ""
    if request.method == "POST":
        LessonDone.objects.get_or_create(learner=saved_learner(request), slug=slug)
        if not following:
            return redirect("lessons:index")
        return redirect(reverse("lessons:lesson", args=[following.slug]) + query)

    rules = current_learner(request).rules
    document = read_document(course[slug].path)
    blocks = document.under(rules)
    exercises = {str(each.number): each for each in blocks if isinstance(each, Exercise)}
    context: dict[str, object] = {"back": back, "query": query}
    if tried := exercises.get(request.GET.get("try", "")):
        sent = request.GET.getlist("played") + request.GET.getlist("answer")
        answer = [] if "restart" in request.GET else sent
        attempt = tried.shown() if "show" in request.GET else tried.attempt(answer)
        context |= {"tried": tried, "attempt": attempt}
        if wants_part(request):
            return render(request, "lessons/course/exercise.html", context | {"step": tried})
    elif wants_part(request):
        # The learner's rules changed in another tab, and took this exercise off the page.
        return redirect(request.path + query)

    unit = next(each for each in units() if course[slug] in each.lessons)
    context |= {
        "lesson": course[slug],
        "unit": unit,
        "place": unit.lessons.index(course[slug]) + 1,
        "following": following,
        "steps": blocks,
        "quiz": next((each.quiz for each in blocks if isinstance(each, Recap)), ""),
        "terms": terms(rules, document.words),
    }
    return render(request, "lessons/course/lesson.html", context)


def _local_path(text: str) -> str:
    """`text` if it is a path on this site, so that a crafted link cannot send anyone away."""
    local = text.startswith("/") and text.isprintable()
    return text if local and url_has_allowed_host_and_scheme(text, allowed_hosts=None) else ""
