"""Examples and exercises on judging a hand: its trump, its worth, and what to pass from it."""

from collections import Counter
from dataclasses import dataclass

from django.utils.translation import gettext as _

from game.coach.facts import Worth
from game.coach.valuing import worths
from game.rules import BID_STEP, HAND_SIZE, Cards, Suit, find_meld, without
from game.words.cards import SUIT_NAMES, suit_label, the_card
from game.words.figures import points
from game.words.said import join, say

from ..figures import Reckoning, reckon
from .base import Block
from .exercise import Choice, Mark, Pick, Typed

LEEWAY = 3 * BID_STEP  # a hand's worth is an estimate


@dataclass(frozen=True, kw_only=True)
class WorthExample(Block):
    """The trump is the rule of thumb's, so that the page is the same each time."""

    template = "worth"

    hand: Cards

    def check(self) -> None:
        if len(self.hand) != HAND_SIZE:
            raise ValueError(f"this hand has {len(self.hand)} cards, not twelve")

    @property
    def worth(self) -> Worth:
        return worths(self.hand, self.rules)[0]

    @property
    def reckoning(self) -> Reckoning:
        return reckon(self.hand, self.worth.trump, self.rules)


@dataclass(frozen=True, kw_only=True)
class ChooseTrump(WorthExample, Choice):
    template = "exercise"
    scene = "hand"

    def offered(self) -> list[str]:
        return [suit_label(each) for each in Suit]

    def judge_place(self, place: int) -> Mark:
        trump = list(Suit)[place]
        worth = next(each for each in worths(self.hand, self.rules) if each.trump == trump)
        right = worth.total >= self.worth.total - BID_STEP
        said = say(
            _(
                "With %(suit)s as trump you meld %(meld)s, "
                "and your team takes about %(tricks)s in tricks."
            ),
            suit=SUIT_NAMES[trump],
            meld=points(worth.meld),
            tricks=points(worth.tricks),
        )
        return Mark(right, join([said, "" if right else _("Another suit does better.")]))


@dataclass(frozen=True, kw_only=True)
class ValueHand(WorthExample, Typed):
    template = "exercise"
    scene = "hand"
    worked = "worth"

    @property
    def trump(self) -> Suit:
        return self.worth.trump

    def expected(self) -> int:
        return self.reckoning.total

    def judge_number(self, number: int) -> Mark:
        if abs(number - self.expected()) <= LEEWAY:
            said = _("An estimate within %(leeway)s is close enough.")
            return Mark(True, say(said, leeway=points(LEEWAY)))
        if number > self.expected():
            said = _("That is too hopeful. Start from your own meld, which is %(meld)s.")
        else:
            said = _(
                "It is worth more. Start from your meld of %(meld)s, then add partner and tricks."
            )
        return Mark(False, say(said, meld=points(self.worth.meld)))


@dataclass(frozen=True, kw_only=True)
class PassCards(Pick):
    """Any cards from `among` are right."""

    trump: Suit
    among: Cards

    def check(self) -> None:
        if not self.rules.passing:
            raise ValueError("add the line suppose: passing-3, for readers who pass no cards")
        if len(self.among) < self.rules.passing or Counter(self.among) - Counter(self.hand):
            raise ValueError("among lists at least four cards, all from the hand")

    def wanted(self) -> Cards:
        return self.among[: self.rules.passing]

    def judge_cards(self, picked: Cards) -> Mark:
        if len(picked) != self.rules.passing:
            count = self.rules.passing
            return Mark(None, say(_("Choose exactly %(count)s cards to pass."), count=count))
        for card in Counter(picked) - Counter(self.among):
            if lost := self._meld(self.hand) - self._meld(without(self.hand, [card])):
                said = _("Keep %(card)s: passing it would cost you %(lost)s in meld.")
            elif card.suit == self.trump:
                said = _("Keep %(card)s: it is a trump.")
            else:
                said = _("There is a better card to pass than %(card)s.")
            return Mark(False, say(said, card=the_card(card), lost=points(lost)))
        return Mark(True)

    def _meld(self, hand: Cards) -> int:
        return find_meld(hand, self.trump, self.rules).total
