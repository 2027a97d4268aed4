"""Classes in an export, an import or a guest's login.

A file holds no code, no link and nobody else's name, so it lets nobody into a class.
"""

from dataclasses import dataclass, field
from datetime import datetime

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.rules import Rules, parse_rules
from game.rules.codec import Json
from game.sharing import write_link
from game.tools.house import House
from pinochle_site.accounts.models import Learner
from pinochle_site.accounts.names import read_name

from .models import (
    LONGEST_CLASS_NAME,
    MOST_ASSIGNMENTS,
    MOST_CLASSES,
    Assignment,
    Classroom,
    Pupil,
    Work,
    own_way,
)


@dataclass
class WorkEntry:
    kind: Work
    subject: str


@dataclass
class TaughtEntry:
    name: Json
    house_rules: Rules
    in_tens: bool
    opened: datetime
    work: list[WorkEntry]


@dataclass
class JoinedEntry:
    class_name: Json
    name: Json
    joined: datetime
    own_rules: Rules
    own_tens: bool
    deals: list[str]  # the first attempts that the teacher sees


@dataclass
class Classes:
    taught: list[TaughtEntry] = field(default_factory=list)
    joined: list[JoinedEntry] = field(default_factory=list)


def export_classes(learner: Learner) -> Classes:
    taught = Classroom.objects.filter(teacher_id=learner.pk).prefetch_related("assignments")
    places = Pupil.places_of(learner).prefetch_related("attempts__game")
    return Classes([*map(_taught, taught)], [*map(_joined, places)])


def check_classes(classes: Classes) -> None:
    """ValueError unless a teacher could have made each class. Names are tidied."""
    if len(classes.taught) > MOST_CLASSES:
        raise ValueError("too many classes")
    for entry in classes.taught:
        House(entry.house_rules, entry.in_tens)
        entry.name = Json(read_name(entry.name, LONGEST_CLASS_NAME))
        if not entry.name or len(entry.work) > MOST_ASSIGNMENTS:
            raise ValueError("not a class")
        if not all(map(_can_be_set, entry.work)):
            raise ValueError("no such work")


def add_classes(learner: Learner, classes: Classes) -> tuple[list[str], list[str]]:
    """A class comes back with its work, a new code and no pupils. One that is held stays as it is.

    Returns what was added, in words, and sentences on what was not.
    """
    held = set(learner.classes_taught.values_list("opened", flat=True))
    missing = [entry for entry in classes.taught if entry.opened not in held]
    count = sum(_reopen(learner, entry) for entry in missing) if learner.user else 0
    added = ngettext(
        "%(n)s class, without its pupils", "%(n)s classes, without their pupils", count
    ) % {"n": count}
    left_out = []
    if missing and not learner.user:
        left_out.append(_("To bring back the classes that you teach, log in and import it again."))
    elif count < len(missing):
        text = _("A class was left out: you have one with its name, or %(most)s classes already.")
        left_out.append(text % {"most": MOST_CLASSES})
    joined = set(learner.enrolments.values_list("joined", flat=True))
    if any(entry.joined not in joined for entry in classes.joined):
        left_out.append(_("A file cannot put you in a class: ask its teacher for the code."))
    return [added] if count else [], left_out


@transaction.atomic
def move_pupils(
    guest: Learner,
    learner: Learner,
    request: HttpRequest | None = None,
    had: tuple[str, bool] | None = None,
    **kwargs: object,
) -> None:
    """A guest's places join an account. In a class where it has one already, its own stays."""
    own = own_way(learner, had or learner.way_of_playing)
    for place in Pupil.places_of(guest).exclude(classroom__teacher=learner):
        if mine := learner.enrolments.filter(classroom=place.classroom).first():
            fresh = place.attempts.exclude(assignment__in=mine.attempts.values("assignment"))
            fresh.update(pupil=mine)
            continue
        if own != Learner().way_of_playing:
            place.own_rules, place.own_tens = own
        place.learner = learner
        place.save()
        if request:
            text = _(
                "You are in the class “%(class)s” as %(name)s. Its teacher now sees this "
                "account’s levels. You can leave on the class’s page."
            )
            messages.info(request, text % {"class": place.classroom.name, "name": place.name})


def _taught(classroom: Classroom) -> TaughtEntry:
    work = [WorkEntry(Work(each.kind), each.subject) for each in classroom.assignments.all()]
    house = classroom.house
    return TaughtEntry(Json(classroom.name), house.rules, house.in_tens, classroom.opened, work)


def _joined(place: Pupil) -> JoinedEntry:
    deals = [each.finished for each in place.attempts.all() if each.finished]
    names = Json(place.classroom.name), Json(place.name)
    return JoinedEntry(*names, place.joined, parse_rules(place.own_rules), place.own_tens, deals)


def _can_be_set(entry: WorkEntry) -> bool:
    work = Assignment(kind=entry.kind, subject=entry.subject)
    try:
        return write_link(work.deal) == work.subject if work.is_deal else bool(work.title)
    except LookupError:
        return False


@transaction.atomic
def _reopen(teacher: Learner, entry: TaughtEntry) -> bool:
    house = House(entry.house_rules, entry.in_tens)
    try:
        classroom = Classroom.open(teacher, str(entry.name), house, entry.opened)
    except ValidationError:
        return False
    Assignment.give(classroom, [(each.kind, each.subject) for each in entry.work])
    return True
