"""What to work on after some wrong answers."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..course.outline import lesson_title
from ..models import Answer
from ..quizzes.kinds import kind_for
from ..skills import Skill
from ..slips import Slip


@dataclass(frozen=True)
class Topic:
    name: str
    lesson: str
    quiz: str

    @property
    def lesson_title(self) -> str:
        return lesson_title(self.lesson)


def topics(answers: Iterable[Answer]) -> list[Topic]:
    """One for each slip made, and one for each skill missed in some other way."""
    found = []
    for answer in answers:
        if answer.correct:
            continue
        skill, slip = Skill(answer.skill), Slip(answer.slip) if answer.slip else None
        lesson = slip.explanation.lesson if slip else skill.lesson
        found.append(Topic(str((slip or skill).label), lesson, kind_for(skill).slug))
    return list({topic.name: topic for topic in found}.values())
