"""A short position to play out. The form carries the learner's cards, and nothing is stored."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from game.rules import Card, Cards, judge_play, without
from game.words.figures import points
from game.words.said import say
from game.words.seats import SEAT_LABELS
from game.words.verdicts import explain_verdict

from ..ending import Ending, best_line
from .exercise import Exercise, Mark
from .settings import check_deck
from .tricks import Turn

MOST_CARDS = 5  # every line of play is tried to find the goal


@dataclass(frozen=True, kw_only=True)
class PlayOut(Turn, Exercise):
    """The other hands are listed without the cards that they have already put in `trick`."""

    control = "play-out"
    names = SEAT_LABELS

    west: Cards
    partner: Cards
    east: Cards
    bidder: int
    advice: Card  # the first card that the lesson teaches
    mistake: Card  # the one that tempts
    hidden: bool = False

    def check(self) -> None:
        super().check()
        hands = self.start.hands
        check_deck(sum(hands, self.trick))
        sizes = {len(hand) + (seat >= self.leader > 0) for seat, hand in enumerate(hands)}
        if len(sizes) > 1 or len(self.hand) > MOST_CARDS:
            raise ValueError("all four start the trick with as many cards, and five at most")
        for place, card in enumerate(self.trick):
            hand = (card, *hands[self.leader + place])
            if not judge_play(card, hand, self.trick[:place], self.trump, self.rules).legal:
                raise ValueError(f"{card} could not be played to this trick")
        if not {self.advice, self.mistake} <= set(self.allowed):
            raise ValueError("advice and mistake are both cards that you may play first")

    @property
    def start(self) -> Ending:
        hands = self.hand, self.west, self.partner, self.east
        return Ending(hands, self.trump, self.bidder, self.rules, self.leader, self.trick)

    @property
    def goal(self) -> int:
        return best_line(self.start)[0]

    def solution(self) -> list[str]:
        return list(map(str, (self.advice, *best_line(self.start.after(self.advice))[1])))

    def replay(self, answer: Sequence[str]) -> tuple[Ending, Sequence[str]]:
        """The position after the legal cards that `answer` starts with, and those cards."""
        ending = self.start
        for played, code in enumerate(answer):
            if not (cards := [card for card in ending.allowed if str(card) == code]):
                return ending, answer[:played]
            ending = ending.after(cards[0])
        return ending, answer

    def judge(self, answer: Sequence[str]) -> Mark:
        ending, played = self.replay(answer)
        if ending.over:
            return self._result(ending)
        if len(played) == len(answer):
            return Mark(None)
        hand = ending.hands[ending.turn]
        for card in without(hand, ending.allowed):
            if str(card) == answer[len(played)]:
                verdict = judge_play(card, hand, ending.trick, self.trump, self.rules)
                return Mark(None, explain_verdict(verdict))
        return Mark(None, _("Choose one card from your hand."))

    def _result(self, ending: Ending) -> Mark:
        if right := ending.taken >= self.goal:
            said = _("Your team took %(taken)s, the most that it could.")
        else:
            said = _("Your team took %(taken)s, and %(goal)s was possible.")
        return Mark(right, say(said, taken=points(ending.taken), goal=points(self.goal)))
