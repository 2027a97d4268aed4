"""Which cards are worth trying, and which reply first. Hands are a, b, c, d in order of play.

The cards of a run (see `suits`) differ only in value. On a trick that the team is sure to win, the
highest is best: it banks the difference, and keeping it could gain no more than that. On a trick
that it is sure to lose, the lowest is best, for the same reason. Otherwise each value is tried.
"""

from typing import NamedTuple

from .bits import highest, lowest
from .compiling import inlined
from .numbering import EVERY_CARD, TRUMPS, lane_of
from .suits import DISTINCT, HIGHS, LOWS, MASTERS, marked
from .workspace import Workspace


class Marks(NamedTuple):
    lows: int
    highs: int
    distinct: int
    masters: int
    counters: int


@inlined
def marks_of(work: Workspace, position: int) -> Marks:
    masters = marked(work, position, MASTERS)
    lows, highs = marked(work, position, LOWS), marked(work, position, HIGHS)
    return Marks(lows, highs, marked(work, position, DISTINCT), masters, work.counters)


@inlined
def _prefer(cards: int, better: int) -> int:
    return cards & better if cards & better else cards


@inlined
def contenders(hand: int, led: int) -> int:
    """The cards that follow suit or else trump: none for a hand that must discard."""
    return hand & led if hand & led else hand & TRUMPS


@inlined
def legal(work: Workspace, hand: int, led: int, over: int) -> int:
    """`bits.replies`, for the cards as `numbering` has them."""
    return _prefer(_prefer(hand, contenders(hand, led)), over & work.must_beat)


@inlined
def worth_trying(marks: Marks, won: int, lost: int) -> int:
    """`won` and `lost` are the cards with which the team surely wins the trick, or loses it."""
    return marks.highs & won | marks.lows & lost | marks.distinct & ~(won | lost)


@inlined
def second_hand_outlook(work: Workspace, lead: int, c: int, d: int) -> tuple[int, int]:
    """The cards with which b's team wins the trick, and loses it, if all must beat."""
    led, over = lane_of(lead), work.over[lead]
    rival = highest(contenders(c, led) | 1 << lead)
    partner = contenders(d, led)
    won = EVERY_CARD if partner & work.over[rival] else over & work.at_least[rival]
    return won, 0 if partner & over else ~won


@inlined
def third_hand_wins(work: Workspace, lead: int, over: int, ahead: bool, d: int) -> int:
    """The cards with which c's team wins the trick if d must beat. The others lose it."""
    threats = contenders(d, lane_of(lead)) & over
    # The lead only keeps the set from being empty.
    holding: int = work.at_least[highest(threats | 1 << lead)]
    return holding if threats else EVERY_CARD if ahead else over


@inlined
def next_reply(marks: Marks, cards: int, won: int) -> int:
    """Put a counter on a trick that is won, play low on one that is lost, and keep masters."""
    gifts = marks.counters & ~marks.masters
    good = _prefer(cards & won, gifts) if cards & won else _prefer(cards, ~marks.counters)
    return lowest(_prefer(good, ~marks.masters))
