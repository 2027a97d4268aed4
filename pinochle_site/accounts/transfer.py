"""All of a learner's data as one JSON document. docs/data.md describes it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from zoneinfo import available_timezones

from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from game.rules import parse_rules
from game.transfer import ReadGame, add_games, export_games, read_game
from lessons.transfer import Rows, add_course, export_course, read_course

from .models import Learner, User
from .rows import read_row, write_row

FORMAT = "pinochle-school"
VERSION = 1
LONGEST_IMPORT = 300  # seconds


class Export(NamedTuple):
    preferences: Learner
    games: list[ReadGame]
    course: Rows


def export_learner(learner: Learner) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "exported": timezone.now().isoformat(),
        "account": learner.user and write_row(learner.user, (User.USERNAME_FIELD, "date_joined")),
        "preferences": write_row(learner, Learner.PREFERENCES),
        "games": export_games(learner),
        "course": export_course(learner),
    }


def read_export(content: bytes) -> Export:
    """Raises ValidationError with the cause. Slow for a large file: call it before any write."""
    document = _read_document(content)
    with _refused_with(_("The settings in that file are damaged. Nothing has changed.")):
        preferences = _read_preferences(document.get("preferences"))
    with _refused_with(_("A game in that file is damaged. Nothing has changed.")):
        if not isinstance(document.get("games"), list):
            raise ValueError("not a list")
        games = [read_game(game) for game in document["games"]]
    with _refused_with(_("The lessons and answers in that file are damaged. Nothing has changed.")):
        course = read_course(document.get("course"))
    return Export(preferences, games, course)


def import_learner(learner: Learner, export: Export) -> str:
    """Add what the learner lacks, and say what that was. Raises ValidationError if it must wait.

    It writes in short turns, so as to hold up nobody. If it is cut short, doing it again adds the
    rest.
    """
    if not cache.add(key := f"importing:{learner.pk}", True, LONGEST_IMPORT):
        raise ValidationError(_("An import is already under way. Look again in a minute."))
    try:
        own, changed = learner.way_of_playing, learner.fill_preferences(export.preferences)
        learner.save(update_fields=changed)
        added = add_course(learner, export.course) + add_games(learner, export.games)
    finally:
        cache.delete(key)
    if learner.way_of_playing != own:
        added.append(_("the file’s house rules"))
    if {"speed", "time_zone"} & {*changed}:
        added.append(_("its settings"))
    report = _("Everything in that file was here already.")
    if added:
        report = _("Your file has been imported. Added: %(list)s.") % {"list": ", ".join(added)}
    if export.preferences.way_of_playing not in (learner.way_of_playing, Learner().way_of_playing):
        report += " " + _("You keep your own house rules, not those in the file.")
    return report


def _read_document(content: bytes) -> dict[str, Any]:
    try:
        # A hook in Python lets other threads run, which the parser alone would not for a second.
        document = json.loads(content, object_hook=lambda entries: entries)
    except (ValueError, RecursionError):
        if FORMAT.encode() in content[:100]:
            cut_off = _("That file is cut off or damaged: download it again. Nothing has changed.")
            raise ValidationError(cut_off) from None
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise ValidationError(
            _(
                "That file was not downloaded from Pinochle School. Look for one with a name like "
                "pinochle-2030-01-31.json. Nothing has changed."
            )
        )
    if document.get("version") != VERSION:
        raise ValidationError(
            _("That file comes from a newer version of Pinochle School. Nothing has changed.")
        )
    return document


def _read_preferences(data: object) -> Learner:
    preferences = read_row(Learner, data, Learner.PREFERENCES)
    parse_rules(preferences.house_rules)
    phases = preferences.introduced
    if len(phases) > 20 or not all(isinstance(each, str) and each.isalpha() for each in phases):
        raise ValueError("not a list of phases")
    if preferences.time_zone not in available_timezones():
        preferences.time_zone = ""  # the other install may know a city that this one does not
    return preferences


@contextmanager
def _refused_with(message: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, RecursionError) as error:
        raise ValidationError(message) from error
