"""The way into a class: its code or its link, then a name."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from game.tools.house import own_house
from pinochle_site.accounts.learners import current_learner, saved_learner
from pinochle_site.limits import too_many, within_limit

from ..forms import CodeForm, PupilForm
from ..models import MOST_CLASSES, MOST_PUPILS, Classroom, PrivateLink, Pupil
from .roles import form_page


@form_page
def index(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.POST if request.method == "POST" else None)
    # Before the code is looked up, or a right guess would stand out among the refusals.
    if form.is_bound and not within_limit(request, "class_code"):
        return too_many(request)
    if form.is_valid():
        return redirect(form.cleaned_data["code"].join_url)
    learner = current_learner(request)
    taught = Classroom.objects.filter(teacher_id=learner.pk).annotate(size=Count("pupils"))
    context = {
        "form": form,
        "places": Pupil.places_of(learner),
        "taught": taught.order_by("opened"),
        "link": PrivateLink.held_by(learner),
        "most_pupils": MOST_PUPILS,
        "most_classes": MOST_CLASSES,
    }
    return render(request, "lessons/classes/index.html", context)


@never_cache
@form_page
def join(request: HttpRequest, secret: str) -> HttpResponse:
    found = Classroom.objects.filter(secret=secret) if secret.isalnum() else None
    if not (classroom := found and found.first()):
        return _no_invitation(request)
    learner = current_learner(request)
    if place := Pupil.places_of(learner).filter(classroom=classroom).first():
        messages.info(request, _("You are already in this class, as %(name)s.") % {"name": place})
        return redirect(classroom)
    teaches = classroom.teacher_id == learner.pk
    sent = request.POST if request.method == "POST" and not teaches else None
    form = PupilForm(sent, initial={"name": learner.name})
    if form.is_valid():
        try:
            return _admit(request, classroom, form.cleaned_data["name"])
        except ValidationError as error:
            form.add_error(None, error)
        except Classroom.DoesNotExist:  # closed just now
            return _no_invitation(request)
    context = {
        "classroom": classroom,
        "form": form,
        "teaches": teaches,
        "rules_change": own_house(request) != classroom.house,
        "known_as": Pupil.places_of(learner).last(),
    }
    return render(request, "lessons/classes/join.html", context)


def _admit(request: HttpRequest, classroom: Classroom, name: str) -> HttpResponse:
    if not current_learner(request).pk:  # a refusal must not leave a guest behind
        classroom.check_newcomer(name)
    if not within_limit(request, "class_join"):
        return too_many(request)
    learner = saved_learner(request)
    first = not learner.enrolments.exists()
    pupil = classroom.admit(learner, name)
    if first and not learner.user:
        PrivateLink.make(request, learner)
    messages.success(request, _("Welcome, %(name)s. You are in the class.") % {"name": pupil})
    return redirect(classroom)


def _no_invitation(request: HttpRequest) -> HttpResponse:
    return render(request, "lessons/classes/no_invitation.html", {"form": CodeForm()}, status=404)
