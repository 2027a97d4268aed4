"""Points that a team is sure to take, found without searching."""

from ..compiling import inlined
from ..masks import count, lowest
from .numbering import LANE, TRUMP_LANE, TRUMPS
from .suits import state_of
from .workspace import Workspace


@inlined
def takes_last_trick(work: Workspace, position: int, leader: int) -> bool:
    """Whether the leader's team wins, when each hand has one card."""
    over, ours = work.over[lowest(position & work.hands[leader])], True
    for place in range(1, 4):
        card = position & work.hands[leader + place]
        ours = place == 2 if card & over else ours
        over &= work.over[lowest(card)] if card & over else over
    return ours


@inlined
def safe_trumps(work: Workspace, position: int, seat: int) -> int:
    """The points in a team's trumps that the opponents cannot catch, however the play goes."""
    return int(work.safe_trumps[position >> 16 * TRUMP_LANE & LANE, seat & 1])


@inlined
def quick_points(work: Workspace, position: int, leader: int, left: int) -> int:
    """What the leader takes by drawing trumps with masters, then cashing the other masters.

    A side suit stops when a hand that still has a trump runs out of it. Discards do no harm:
    they fall on the leader's tricks.
    """
    state = state_of(position, TRUMP_LANE)
    drawn = int(work.rounds[state, leader])
    points = max(int(work.cashed[state, leader, drawn]), safe_trumps(work, position, leader))
    a, b = position & work.hands[leader], position & work.hands[leader + 1]
    c, d = position & work.hands[leader + 2], position & work.hands[leader + 3]
    # Once the opponents have no trump, every trump of the leader's is a winner.
    tricks = drawn if max(count(b & TRUMPS), count(d & TRUMPS)) > drawn else count(a & TRUMPS)
    b, c, d = _limit(b, drawn), _limit(c, drawn), _limit(d, drawn)
    for lane in range(TRUMP_LANE):
        state, suit = state_of(position, lane), LANE << 16 * lane
        rounds = min(count(b & suit), count(c & suit), count(d & suit))
        rounds = min(rounds, int(work.rounds[state, leader]))
        points += work.cashed[state, leader, rounds]
        tricks += rounds
    return left if tricks == count(a) else points


@inlined
def _limit(hand: int, drawn: int) -> int:
    """A hand that has lost its trumps is as harmless as one that can always follow."""
    return hand if count(hand & TRUMPS) > drawn else -1
