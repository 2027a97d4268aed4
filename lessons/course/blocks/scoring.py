"""Examples and exercises on counters, a deal's score and the end of the game."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from game.rules import (
    HAND_SIZE,
    LAST_TRICK,
    TRICK_POINTS,
    BySide,
    Card,
    Cards,
    Score,
    Suit,
    card_points,
    counter_values,
    game_winner,
)
from game.words.cards import the_card
from game.words.figures import points
from game.words.house import describe_rule
from game.words.said import Said, join, say
from game.words.scores import explain_score

from ..figures import Figure
from .base import Block
from .exercise import Choice, Mark, Pick, Typed


class CounterTable(Block):
    template = "counters"

    def values(self) -> list[tuple[Card, int]]:
        values = counter_values(self.rules)
        return [(Card(rank, Suit.CLUBS), value) for rank, value in values.items()]


@dataclass(frozen=True, kw_only=True)
class PickCounters(Pick):
    def wanted(self) -> Cards:
        return tuple(card for card in self.hand if card_points([card], self.rules))

    def judge_cards(self, picked: Cards) -> Mark:
        rule = describe_rule("counters", self.rules)
        if blanks := [card for card in picked if card not in self.wanted()]:
            said = say(_("%(card)s is worth nothing in a trick."), card=the_card(blanks[0]))
            return Mark(False, join([said, rule]))
        if len(picked) < len(self.wanted()):
            return Mark(False, join([_("There is more to pick."), rule]))
        return Mark(True, rule)


@dataclass(frozen=True, kw_only=True)
class CountPoints(Typed):
    scene = "pile"
    worked = "sum"

    cards: Cards
    last: bool = False

    def addends(self) -> list[int]:
        values = [card_points([card], self.rules) for card in self.cards]
        return [value for value in values if value] + [LAST_TRICK] * self.last

    def expected(self) -> int:
        return sum(self.addends())

    def hint(self) -> Said:
        bonus = say(_("The last trick adds %(bonus)s."), bonus=points(LAST_TRICK))
        return join([describe_rule("counters", self.rules), bonus if self.last else ""])


@dataclass(frozen=True, kw_only=True)
class ScoreExample(Block):
    """`points` and `tricks` are the bidders'; the defenders took the rest."""

    template = "score"

    bid: Figure
    meld: tuple[Figure, Figure]
    points: Figure
    tricks: Figure
    before: tuple[Figure, Figure] | None = None

    def check(self) -> None:
        sheet = self.sheet
        if sheet.bid < self.rules.minimum_bid:
            raise ValueError("the bid is below the lowest allowed: write it as minimum_bid + 50")
        for tally, tricks in zip(sheet.tallies, self.taken, strict=True):
            if min(tally.meld, tally.trick_points, tricks) < 0 or (
                tally.trick_points and not tricks
            ):
                raise ValueError("no deal can end with these figures")

    @property
    def taken(self) -> BySide:
        return (tricks := self.tricks.value(self.rules)), HAND_SIZE - tricks

    @property
    def sheet(self) -> Score:
        won = self.points.value(self.rules)
        meld = self.meld[0].value(self.rules), self.meld[1].value(self.rules)
        return self.rules.variant.settle(
            self.bid.value(self.rules), 0, meld, (won, TRICK_POINTS - won), self.taken
        )

    @property
    def totals_before(self) -> list[int]:
        return [figure.value(self.rules) for figure in self.before or ()]

    @property
    def totals(self) -> BySide:
        (bidders, defenders), scores = self.totals_before or (0, 0), self.sheet.scores
        return bidders + scores[0], defenders + scores[1]

    @property
    def winner(self) -> int | None:
        return game_winner(self.totals, 0, self.rules)

    @property
    def outcome(self) -> Said:
        if self.winner is None:
            result = _("Nobody has reached %(target)s, so the game goes on.")
        elif self.winner:
            result = _("Only the defenders have reached %(target)s: they win the game.")
        elif self.totals[1] >= self.rules.target:
            result = _("Both teams have reached %(target)s, so this deal’s bidders win the game.")
        else:
            result = _("The bidders have reached %(target)s: they win the game.")
        totals = _("The bidders now have %(bidders)s and the defenders %(defenders)s.")
        return join(
            [
                say(totals, bidders=points(self.totals[0]), defenders=points(self.totals[1])),
                say(result, target=points(self.rules.target)),
            ]
        )


@dataclass(frozen=True, kw_only=True)
class CountScore(ScoreExample, Typed):
    template = "exercise"
    scene = "sheet"
    may_be_negative = True

    team: int

    def expected(self) -> int:
        return self.sheet.scores[self.team]

    def hint(self) -> Said:
        return explain_score(self.sheet)[self.team]

    def judge_number(self, number: int) -> Mark:
        mark = super().judge_number(number)
        return Mark(True, self.hint()) if mark.right else mark


@dataclass(frozen=True, kw_only=True)
class ChooseWinner(ScoreExample, Choice):
    template = "exercise"
    scene = "sheet"

    def check(self) -> None:
        super().check()
        if not self.before:
            raise ValueError("this block needs a line that starts with before:")

    def offered(self) -> list[str]:
        return [_("The bidders"), _("The defenders"), _("Nobody yet")]

    def judge_place(self, place: int) -> Mark:
        return Mark((0, 1, None)[place] == self.winner, self.outcome)
