"""Null-window alpha-beta, one trick a call.

Every answer is a bound on the points of the leader's team, out of the `left` still to be taken:
from below if it reaches `need`, and from above if it does not.
"""

from numba import int64

from ..compiling import compiled, inlined
from ..masks import count, replies
from .bounds import quick_points, safe_trumps, takes_last_trick
from .moves import (
    marks_of,
    next_lead,
    next_reply,
    score_leads,
    second_hand_outlook,
    third_hand_wins,
    worth_trying,
)
from .numbering import EVERY_CARD, TRUMPS, lane_of
from .table import key_of, look_up, store
from .workspace import WORKSPACE, Workspace

UNKNOWN = -1
UNBEATEN = 999


@inlined
def _known(work: Workspace, position: int, leader: int, left: int, need: int) -> int:
    """The answer, if it takes no search."""
    if need <= 0:
        return 0
    if need > left:
        return left
    if count(position) <= 4:
        # With no card left, `left` is the bonus for the trick that the leader has just won.
        return left if not position or takes_last_trick(work, position, leader) else 0
    ours, theirs = look_up(work, key_of(work, position, leader))
    if ours >= need:
        return ours
    theirs = max(theirs, safe_trumps(work, position, leader + 1))
    if left - theirs < need:
        return left - theirs
    ours = quick_points(work, position, leader, left)
    return ours if ours >= need else UNKNOWN


@inlined
def _unless_forced(cards: int, forced: int) -> int:
    return forced if forced else cards


@compiled(int64(WORKSPACE, int64, int64, int64, int64, int64), _nrt=False)
def search(work: Workspace, position: int, leader: int, left: int, need: int, forced: int) -> int:
    """Try the tricks that can be played. `forced` is a set of cards that must open this one.

    numba cannot have functions call each other in a ring, hence one loop for each hand.
    """
    work.nodes += 1
    if work.nodes > work.budget:
        return 0
    key = key_of(work, position, leader)
    a, b = position & work.hands[leader], position & work.hands[leader + 1]
    c, d = position & work.hands[leader + 2], position & work.hands[leader + 3]
    tricks, marks = count(a), marks_of(work, position)
    best_a = -1
    cards_a = _unless_forced(score_leads(work, marks, a, b, c, d, leader), forced & a)
    while cards_a and best_a < need:
        card_a = next_lead(work, tricks, cards_a)
        cards_a ^= 1 << card_a
        led, over_a = lane_of(card_a), work.over[card_a]
        # Without a duty to beat, a later hand may duck, and no trick is sure until the last card.
        sure = EVERY_CARD if led & work.must_beat else 0
        won_b, lost_b = second_hand_outlook(work, card_a, c, d)
        cards_b = replies(b, led, TRUMPS, over_a & work.must_beat)
        cards_b &= worth_trying(marks, won_b & sure, lost_b & sure)
        cards_b, best_b = _unless_forced(cards_b, forced & b), UNBEATEN
        while cards_b and best_b >= need:
            card_b = next_reply(marks, cards_b, won_b)
            cards_b ^= 1 << card_b
            top_b = over_a >> card_b & 1
            over_b = work.over[card_b if top_b else card_a]
            won_c = third_hand_wins(work, card_a, over_b, not top_b, d)
            cards_c = replies(c, led, TRUMPS, over_b & work.must_beat)
            cards_c &= worth_trying(marks, won_c & sure, ~won_c & sure)
            cards_c, best_c = _unless_forced(cards_c, forced & c), -1
            while cards_c and best_c < need:
                card_c = next_reply(marks, cards_c, won_c)
                cards_c ^= 1 << card_c
                top_c = 2 if over_b >> card_c & 1 else top_b
                over_c = work.over[card_c] if top_c == 2 else over_b
                won_d = EVERY_CARD if top_c == 1 else over_c
                cards_d = replies(d, led, TRUMPS, over_c & work.must_beat)
                cards_d &= worth_trying(marks, won_d, ~won_d)
                cards_d, best_d = _unless_forced(cards_d, forced & d), UNBEATEN
                while cards_d and best_d >= need:
                    card_d = next_reply(marks, cards_d, won_d)
                    cards_d ^= 1 << card_d
                    top_d = 3 if over_c >> card_d & 1 else top_c
                    pot = work.values[card_a] + work.values[card_b]
                    pot += work.values[card_c] + work.values[card_d]
                    after = position ^ 1 << card_a ^ 1 << card_b ^ 1 << card_c ^ 1 << card_d
                    winner, rest = leader + top_d & 3, left - pot
                    goal = rest - need + 1 if top_d & 1 else need - pot
                    value = _known(work, after, winner, rest, goal)
                    if value == UNKNOWN:
                        # `forced & 0`: a literal 0 would make numba compile a second search.
                        value = search(work, after, winner, rest, goal, forced & 0)
                        if work.nodes > work.budget:
                            return 0
                    best_d = min(best_d, rest - value if top_d & 1 else pot + value)
                best_c = max(best_c, best_d)
            best_b = min(best_b, best_c)
        best_a = max(best_a, best_b)
    if not forced:
        ours, theirs = look_up(work, key)
        if best_a >= need:
            ours, work.good_leads[tricks, leader] = best_a, card_a
        else:
            theirs = left - best_a
        store(work, key, ours, theirs)
    return best_a
