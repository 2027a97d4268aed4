"""The units and their lessons, in the order of the numbered folders and files."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .source import Place, active_folder, read_titled, typeset


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: str
    path: Path


@dataclass(frozen=True)
class Unit:
    slug: str
    number: int
    title: str
    summary: str
    lessons: tuple[Lesson, ...]


def units() -> tuple[Unit, ...]:
    """In the active language."""
    return units_in(active_folder())


def lessons() -> dict[str, Lesson]:
    """Every lesson by its slug, in the course's order."""
    return {lesson.slug: lesson for unit in units() for lesson in unit.lessons}


def lesson_title(slug: str) -> str:
    return lessons()[slug].title


@cache
def units_in(language: Path) -> tuple[Unit, ...]:
    found = []
    for number, (slug, folder) in enumerate(_numbered(language, "[0-9]*"), 1):
        title, summary = read_titled(folder / "unit.md")
        files = _numbered(folder, "[0-9]*.md")
        listed = tuple(Lesson(name, read_titled(path)[0], path) for name, path in files)
        found.append(Unit(slug, number, title, typeset(summary.strip()), listed))
    return tuple(found)


def _numbered(folder: Path, pattern: str) -> list[tuple[str, Path]]:
    found = []
    for path in folder.glob(pattern):
        if not (match := re.fullmatch(r"([0-9]+)-([a-z0-9-]+)", path.stem)):
            raise Place(path).error("a name is a number, then small letters and hyphens: 2-beating")
        found.append((int(match[1]), match[2], path))
    return [(slug, path) for _, slug, path in sorted(found)]
