"""The course's content, and the tables that it is read at."""

from game.rules import SCHOOL, parse_rules
from lessons.course.document import read_document
from lessons.course.outline import units_in
from lessons.course.source import CONTENT

LANGUAGES = ["en", "fr"]
TABLES = [
    SCHOOL,
    parse_rules("target-1000.minimum_bid-500.doubles.counters-fives.passing-4.throw_in"),
    parse_rules("minimum_bid-100.run_extras.must_beat-trump.counters-classic.passing-3"),
]
REFERENCE = ["rules", "aid", "scoring-examples", "faq"]


def paths(language):
    folder = CONTENT / language
    lessons = {each.slug: each.path for unit in units_in(folder) for each in unit.lessons}
    return lessons | {name: folder / "reference" / f"{name}.md" for name in REFERENCE}


def blocks(name, rules=SCHOOL, kind=object, language="en"):
    found = read_document(paths(language)[name]).under(rules)
    return [block for block in found if isinstance(block, kind)]


def sit_at(learner, rules, in_tens=False):
    learner.house_rules, learner.in_tens = str(rules), in_tens
    learner.save()


NAMES = list(paths("en"))
SLUGS = NAMES[: -len(REFERENCE)]
