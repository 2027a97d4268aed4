"""Which lead to try first. The weights change how long a search takes, never its answer."""

from .bits import count, highest, lowest
from .compiling import inlined
from .moves import Marks, contenders, legal, worth_trying
from .numbering import EVERY_CARD, TRUMPS, lane_of
from .workspace import Workspace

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
        threats = (contenders(b, led) | contenders(d, led)) & over
        support = contenders(c, led) & over
        lost = EVERY_CARD if threats & work.must_beat and not support else 0
        leads |= 1 << card & worth_trying(marks, 0 if threats else EVERY_CARD, lost)
        score = _prospects(work, card, threats, support)
        answers = legal(work, b, led, over) | legal(work, d, led, over)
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
