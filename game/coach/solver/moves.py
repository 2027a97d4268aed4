"""Which cards are worth trying, and which first. Hands are a, b, c, d in order of play.

The cards of a run (see `suits`) differ only in value. On a trick that the team is sure to win, the
highest is best: it banks the difference, and keeping it could gain no more than that. On a trick
that it is sure to lose, the lowest is best, for the same reason. Otherwise each value is tried.
"""

from typing import NamedTuple

from ..compiling import inlined
from ..masks import contenders, count, highest, lowest, prefer, replies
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
def worth_trying(marks: Marks, won: int, lost: int) -> int:
    """`won` and `lost` are the cards with which the team surely wins the trick, or loses it."""
    return marks.highs & won | marks.lows & lost | marks.distinct & ~(won | lost)


@inlined
def second_hand_outlook(work: Workspace, lead: int, c: int, d: int) -> tuple[int, int]:
    """The cards with which b's team wins the trick, and loses it, if all must beat."""
    led, over = lane_of(lead), work.over[lead]
    rival = highest(contenders(c, led, TRUMPS) | 1 << lead)
    partner = contenders(d, led, TRUMPS)
    won = EVERY_CARD if partner & work.over[rival] else over & work.at_least[rival]
    return won, 0 if partner & over else ~won


@inlined
def third_hand_wins(work: Workspace, lead: int, over: int, ahead: bool, d: int) -> int:
    """The cards with which c's team wins the trick if d must beat. The others lose it."""
    threats = contenders(d, lane_of(lead), TRUMPS) & over
    # The lead only keeps the set from being empty.
    holding: int = work.at_least[highest(threats | 1 << lead)]
    return holding if threats else EVERY_CARD if ahead else over


@inlined
def next_reply(marks: Marks, cards: int, won: int) -> int:
    """Put a counter on a trick that is won, play low on one that is lost, and keep masters."""
    gifts = marks.counters & ~marks.masters
    good = prefer(cards & won, gifts) if cards & won else prefer(cards, ~marks.counters)
    return lowest(prefer(good, ~marks.masters))


# The weights of a lead. They change how long a search takes, never its answer.
KEEPS_THE_LEAD = 85
PARTNER_WINS = 80
COUNTER_TO_PARTNER = 25
COUNTER_AT_RISK = -30
EACH_RANK_AT_RISK = -5
EACH_REPLY = -25  # every reply of the opponents' must be refuted
LEADS_TRUMP = -20
WORKED_LAST_TIME = 65


@inlined
def score_leads(work: Workspace, marks: Marks, a: int, b: int, c: int, d: int, leader: int) -> int:
    """Score the leads for `next_lead`, and return those worth trying."""
    tricks, leads, rest = count(a), 0, a & (marks.distinct | marks.highs)
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        led, over = lane_of(card), work.over[card]
        threats = (contenders(b, led, TRUMPS) | contenders(d, led, TRUMPS)) & over
        support = contenders(c, led, TRUMPS) & over
        lost = EVERY_CARD if threats & work.must_beat and not support else 0
        leads |= 1 << card & worth_trying(marks, 0 if threats else EVERY_CARD, lost)
        score = _prospects(work, card, threats, support)
        to_beat = over & work.must_beat
        answers = replies(b, led, TRUMPS, to_beat) | replies(d, led, TRUMPS, to_beat)
        score += EACH_REPLY * count(answers & marks.lows)
        score += LEADS_TRUMP * (led == TRUMPS)
        score += WORKED_LAST_TIME * (card == work.good_leads[tricks, leader])
        work.lead_scores[tricks, card] = score
    return leads


@inlined
def _prospects(work: Workspace, card: int, threats: int, support: int) -> int:
    """`threats` are the opponents' cards that top the lead, and `support` the partner's."""
    counter: int = work.counters >> card & 1
    if support & work.at_least[highest(threats | 1 << card)]:
        return PARTNER_WINS + COUNTER_TO_PARTNER * counter
    if threats:
        return COUNTER_AT_RISK * counter + EACH_RANK_AT_RISK * int(work.ranks[card])
    return KEEPS_THE_LEAD


@inlined
def next_lead(work: Workspace, tricks: int, leads: int) -> int:
    best = -1 << 62
    while leads:
        card = lowest(leads)
        leads &= leads - 1
        best = max(best, work.lead_scores[tricks, card] << 6 | card)
    return best & 63
