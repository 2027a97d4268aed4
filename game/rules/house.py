"""House rules. The defaults are the school rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

CHOICES: Mapping[str, tuple[int | str, ...]] = {
    "target": (1500, 1000),
    "minimum_bid": tuple(range(100, 501, 10)),
    "doubles": (False, True),
    "run_extras": (False, True),
    "must_beat": ("always", "trump"),
    "passing": (0, 3, 4),
    "counters": ("simple", "classic", "fives"),
    "throw_in": (False, True),
}


@dataclass(frozen=True)
class Rules:
    target: int = 1500
    minimum_bid: int = 250
    doubles: bool = False
    run_extras: bool = False
    must_beat: str = "always"
    passing: int = 0
    counters: str = "simple"
    throw_in: bool = False

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            value = getattr(self, name)
            # The type matters because True == 1 and 250.0 == 250.
            if type(value) is not type(choices[0]) or value not in choices:
                listed = ", ".join(map(repr, choices))
                raise ValueError(f"{name} cannot be {value!r}: choose from {listed}")

    @property
    def divides_by_ten(self) -> bool:
        """Whether every figure is a multiple of ten, so that a table may drop the last zero."""
        return self.counters == "simple"

    def differences(self) -> dict[str, int | str]:
        """The fields that differ from the school rules, with their values."""
        values = {name: getattr(self, name) for name in CHOICES}
        return {name: value for name, value in values.items() if value != getattr(SCHOOL, name)}

    def __str__(self) -> str:
        """Text that is safe in a URL: `school`, or such as `doubles.passing-3`."""
        return ".".join(_word(*item) for item in self.differences().items()) or "school"


SCHOOL = Rules()


def _word(name: str, value: int | str) -> str:
    return name if value is True else f"{name}-{value}"


_WORDS = {_word(name, value): (name, value) for name in CHOICES for value in CHOICES[name]}


@lru_cache(maxsize=256)
def parse_rules(text: str) -> Rules:
    """Read what `str(rules)` wrote."""
    if text == "school":
        return SCHOOL
    fields: dict[str, Any] = {}
    for word in text.split("."):
        if word not in _WORDS:
            raise ValueError(f"{word!r} is not a house rule")
        name, value = _WORDS[word]
        if name in fields:
            raise ValueError(f"{name} is given twice")
        fields[name] = value
    return Rules(**fields)
