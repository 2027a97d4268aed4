from datetime import date, timedelta
from random import Random

import pytest
from django.utils import timezone

from lessons.mastery.levels import Mastery, level_of, review, step_for
from lessons.mastery.totals import Totals, recount
from lessons.models import Answer, SkillTotal, Source
from lessons.skills import Skill
from lessons.slips import Slip
from tests.lessons.history import answered, totals_of

DAY = date(2025, 3, 1)


@pytest.mark.parametrize(
    ("recent", "level", "step"),
    [
        ("", Mastery.NEW, 1),
        ("0", Mastery.STARTED, 1),
        ("1011", Mastery.FAMILIAR, 2),
        ("1110111", Mastery.SOLID, 3),
        ("111111000", Mastery.STARTED, 1),
    ],
)
def test_the_latest_tries_set_the_level_and_the_step(recent, level, step):
    assert level_of(SkillTotal(recent=recent)) is level
    assert step_for(SkillTotal(recent=recent)) == step


def test_the_top_needs_mixed_questions_on_three_days(learner):
    for days_ago in (9, 8, 7):
        answered(learner, "1111", days_ago=days_ago, source=Source.QUIZ)
    assert level_of(answered(learner, "1" * 5, days_ago=2)) is Mastery.SOLID
    assert level_of(answered(learner, "1", days_ago=1)) is Mastery.SOLID
    assert level_of(answered(learner, "1")) is Mastery.MASTERED
    assert level_of(answered(learner, "0", source=Source.GAME)) is Mastery.SOLID


def test_a_guesser_with_one_chance_in_three_never_reaches_the_top():
    random, totals = Random(0), Totals(1)
    for day in range(5000):
        answer = Answer(source=Source.MIXED, skill=Skill.TRUMP, day=DAY + timedelta(day))
        answer.correct = random.random() < 1 / 3
        totals.count(answer)
        assert level_of(totals.skills[Skill.TRUMP]) < Mastery.MASTERED


def test_a_skill_returns_later_each_time_and_soon_after_a_miss():
    total, gaps = SkillTotal(due=DAY), []
    for correct in (True, True, True, False):
        day = total.due
        review(total, correct, day)
        gaps.append((total.due - day).days)
    assert gaps[0] < gaps[1] < gaps[2]
    assert gaps[3] < gaps[1]


def test_cramming_does_not_put_a_skill_off_but_a_miss_brings_it_forward():
    total = SkillTotal()
    review(total, True, DAY)
    first = total.due
    for day in (DAY, DAY, DAY - timedelta(1)):
        review(total, True, day)
    assert total.due == first
    review(total, False, DAY)
    assert total.due == DAY + timedelta(1) < first


def test_a_slip_is_cured_by_avoiding_it_three_times(learner):
    answered(learner, "0110" + "11", slip=Slip.FOLLOWS_LOW)
    assert [(each.slip, each.made) for each in Totals.of(learner).held_slips] == [
        ("follows-low", 2)
    ]
    answered(learner, "1", slip=Slip.FOLLOWS_LOW)
    assert Totals.of(learner).held_slips == []


def test_an_answer_that_two_slips_explain_goes_to_the_one_already_held(learner):
    both = [Slip.SPARES_PARTNER, Slip.FOLLOWS_LOW]
    assert Totals.of(learner).likeliest(both) == Slip.SPARES_PARTNER
    answered(learner, "0", slip=Slip.FOLLOWS_LOW)
    assert Totals.of(learner).likeliest(both) == Slip.FOLLOWS_LOW


def test_recounting_gives_the_running_totals(learner):
    random = Random(1)
    for days_ago in range(20, 0, -1):
        skill, source = random.choice(Skill.values[:3]), random.choice(Source.values)
        answered(learner, random.choices("01", k=2), skill, days_ago, source, Slip.SECOND_TWIN)
    running = totals_of(learner)
    recount(learner)
    assert totals_of(learner) == running
    assert timezone.localdate() not in learner.day_totals.values_list("day", flat=True)
