"""The pages to look things up in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from pinochle_site.accounts.learners import current_learner

from .document import read_document
from .glossary import terms
from .source import active_folder


@require_safe
def reference(request: HttpRequest, name: str, template: str = "reference") -> HttpResponse:
    rules = current_learner(request).rules
    document = read_document(active_folder() / "reference" / f"{name}.md")
    context = {
        "title": document.title,
        "steps": document.under(rules),
        "terms": terms(rules, document.words),
    }
    return render(request, f"lessons/course/{template}.html", context)


@require_safe
def glossary(request: HttpRequest) -> HttpResponse:
    context = {"terms": terms(current_learner(request).rules)}
    return render(request, "lessons/course/glossary.html", context)
