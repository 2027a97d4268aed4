"""What every block has. A field named in `settings.READERS` is a setting that writers may give."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from django.utils.safestring import SafeString

from game.rules import SCHOOL, Rules
from game.words.figures import in_tens

from ..figures import supposing
from ..prose import Prose
from .settings import TENS


def differences(rules: Rules) -> list[str]:
    """The names of the rules in which the reader's table differs from the school's."""
    return [*rules.differences(), *[TENS] * in_tens()]


@dataclass(frozen=True, kw_only=True)
class Block:
    template: ClassVar[str]  # a partial of lessons/course/blocks.html

    body: Prose = field(default_factory=Prose)
    when: str = ""
    unless: str = ""
    suppose: Rules = SCHOOL
    rules: Rules = SCHOOL

    def applies(self, rules: Rules) -> bool:
        differing = differences(rules)
        return self.unless not in differing and self.when in ["", *differing]

    def under(self, rules: Rules) -> Self:
        return replace(self, rules=supposing(rules, self.suppose))

    def check(self) -> None:
        """Raise ValueError if the settings make no sense together."""

    @property
    def text(self) -> SafeString:
        return self.body.render(self.rules)
