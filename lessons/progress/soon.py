"""“Playing soon?”: the fewest steps that make someone safe at a table, in under an hour."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.models import DealRecord, Kind, Seat, rules_of
from game.rules import DOUBLE, THREE, Variant
from pinochle_site.accounts.models import Learner

from ..course.outline import lesson_in, lesson_title
from ..models import LessonDone, Mode, Round
from ..quizzes.kinds import quiz_kinds

# In `Learner.introduced`: the path was begun, and its last step was opened.
BEGUN, AID_OPENED = "soon", "aid"
FIRST, DEAL, LESSON, QUIZ, AID = "first", "deal", "lesson", "quiz", "aid"
PATH = (  # each with its minutes
    (FIRST, "", 6),
    (LESSON, "card-order", 3),
    (LESSON, "beating", 3),
    (LESSON, "trumping", 3),
    (QUIZ, "trick", 5),
    (LESSON, "marriages-and-run", 3),
    (LESSON, "pinochle-and-arounds", 3),
    (QUIZ, "meld", 6),
    (LESSON, "bidding", 3),
    (LESSON, "making-the-bid", 3),
    (DEAL, "", 8),
    (LESSON, "first-evening", 5),
    (AID, "", 2),
)
# What another game adds to the path, after which of its lessons.
ADDED: dict[tuple[Variant, str], str] = {
    (DOUBLE, "card-order"): "double-deck",
    (DOUBLE, "pinochle-and-arounds"): "double-meld",
    (THREE, "bidding"): "three-widow",
}


def path_of(variant: Variant) -> Iterator[tuple[str, str, int]]:
    for kind, slug, minutes in PATH:
        yield kind, lesson_in(variant, slug) if kind == LESSON else slug, minutes
        if added := ADDED.get((variant, slug)):
            yield LESSON, added, minutes


class Stop(NamedTuple):
    kind: str
    slug: str
    minutes: int
    done: bool

    @property
    def title(self) -> str:
        if self.kind == LESSON:
            return _("Lesson: %(title)s") % {"title": lesson_title(self.slug)}
        if self.kind == QUIZ:
            return _("Quiz: %(title)s") % {"title": quiz_kinds()[self.slug].title}
        titles = {
            FIRST: _("Play a first deal"),
            DEAL: _("Play a deal with bidding"),
            AID: _("Open the table aid, to print it"),
        }
        return titles[self.kind]


@dataclass(frozen=True)
class ShortPath:
    """Whatever was done elsewhere on the site counts here too."""

    learner: Learner

    @cached_property
    def stops(self) -> list[Stop]:
        own = {"learner_id": self.learner.pk}
        records = DealRecord.objects.filter(seat__in=Seat.held_by(self.learner))
        kinds = set(records.values_list("played__game__kind", flat=True).distinct())
        passed = Round.objects.filter(mode=Mode.QUIZ, passed=True, **own)
        done = {
            *(
                (LESSON, slug)
                for slug in LessonDone.objects.filter(**own).values_list("slug", flat=True)
            ),
            *((QUIZ, slug) for slug in passed.values_list("subject", flat=True).distinct()),
            *[(FIRST, "")] * bool(kinds),
            *[(DEAL, "")] * bool(kinds - {Kind.FIRST}),
            *[(AID, "")] * (AID_OPENED in self.learner.introduced),
        }
        path = path_of(rules_of(self.learner).variant)
        return [Stop(kind, slug, minutes, (kind, slug) in done) for kind, slug, minutes in path]

    @property
    def next(self) -> Stop | None:
        return next((stop for stop in self.stops if not stop.done), None)

    @property
    def minutes(self) -> int:
        return sum(stop.minutes for stop in self.stops)

    @property
    def minutes_done(self) -> int:
        return sum(stop.minutes for stop in self.stops if stop.done)

    @property
    def minutes_left(self) -> int:
        return self.minutes - self.minutes_done
