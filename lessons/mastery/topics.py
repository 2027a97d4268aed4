"""What to work on after some wrong answers."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from game.words.said import last_lesson

from ..course.outline import lesson_title
from ..models import Answer
from ..quizzes.kinds import kind_for, read_question
from ..skills import Skill
from ..slips import Slip

MOST = 4
_BROAD = (Skill.FAULTS, Skill.CARD_PLAY)  # several lessons teach each, so the question decides


@dataclass(frozen=True)
class Topic:
    name: str
    lesson: str
    quiz: str

    @property
    def lesson_title(self) -> str:
        return lesson_title(self.lesson)


def topics(answers: Iterable[Answer]) -> list[Topic]:
    """The slips made, and the skills missed in some other way: the few most frequent."""
    found = [_topic(answer) for answer in answers if not answer.correct]
    by_name = {topic.name: topic for topic in found}
    return [by_name[name] for name, _ in Counter(each.name for each in found).most_common(MOST)]


def _topic(answer: Answer) -> Topic:
    skill, slip = Skill(answer.skill), Slip(answer.slip) if answer.slip else None
    if slip:
        return Topic(str(slip.label), slip.explanation.lesson, kind_for(skill).slug)
    if skill in _BROAD:
        reasons = read_question(answer.question).reasons(answer.response)
        if lesson := last_lesson(reasons):
            return Topic(lesson_title(lesson), lesson, kind_for(skill).slug)
    return Topic(str(skill.label), skill.lesson, kind_for(skill).slug)
