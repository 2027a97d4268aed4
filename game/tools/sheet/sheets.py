"""A whole score sheet: its teams, its lines and who has won."""

import secrets
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from game.rules import Pair, game_winner
from game.words.seats import TEAM_LABELS

from ..house import House
from .lines import Line

# These keep the address, and the cookie that copies it, within what proxies and browsers take.
MAXIMUM_LINES = 80
MAXIMUM_NAME = 24


class Row(NamedTuple):
    number: int
    line: Line
    totals: Pair | None  # None once the game is over: a correction can end it sooner
    winner: int | None


@dataclass(frozen=True)
class Sheet:
    house: House
    names: tuple[str, str] = ("", "")
    lines: tuple[Line, ...] = ()
    game: str = field(default_factory=lambda: secrets.token_hex(4))
    revision: int = 0

    @property
    def teams(self) -> tuple[str, str]:
        """A team left unnamed is Us or Them, in the reader's language."""
        return self.names[0] or str(TEAM_LABELS[0]), self.names[1] or str(TEAM_LABELS[1])

    @cached_property
    def rows(self) -> list[Row]:
        rows, totals, winner = [], (0, 0), None
        for number, line in enumerate(self.lines, 1):
            if winner is not None:
                rows.append(Row(number, line, None, winner))
                continue
            totals = totals[0] + line.scores[0], totals[1] + line.scores[1]
            winner = game_winner(totals, line.bidders, self.house.rules)
            rows.append(Row(number, line, totals, winner))
        return rows

    @property
    def totals(self) -> Pair:
        return next((row.totals for row in reversed(self.rows) if row.totals), (0, 0))

    @property
    def winner(self) -> int | None:
        return self.rows[-1].winner if self.rows else None

    @property
    def next_number(self) -> int | None:
        """The line to write next, unless the game is won or the sheet is full."""
        has_room = self.winner is None and len(self.lines) < MAXIMUM_LINES
        return len(self.lines) + 1 if has_room else None

    def with_line(self, number: int, line: Line | None) -> "Sheet":
        """Add, correct or, with None, remove a line."""
        lines = self.lines[: number - 1] + ((line,) if line else ()) + self.lines[number:]
        return replace(self, lines=lines, revision=self.revision + 1)

    def renamed(self, names: tuple[str, str]) -> "Sheet":
        return replace(self, names=names, revision=self.revision + 1)

    def supersedes(self, other: "Sheet") -> bool:
        return self.game == other.game and self.revision > other.revision
