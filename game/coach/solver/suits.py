"""Facts about one suit at a time, worked out once for each state that the search meets.

A search of a million tricks meets only a few thousand states, so these can afford to be slow.
"""

from ..compiling import compiled, inlined
from ..encoding import NO_CARD
from ..masks import highest, lowest
from .numbering import LANE, TRUMP_LANE
from .workspace import MOST_ROUNDS, SUIT_STATES, Workspace

SHAPE_BITS = 13

# A run is some cards of one hand with nobody else's card between them or level with them.
# The marks are: each run's lowest card; its highest; its lowest of each value; cards that no
# other card of the suit tops.
LOWS, HIGHS, DISTINCT, MASTERS = range(4)


@inlined
def state_of(position: int, lane: int) -> int:
    return SUIT_STATES * lane + (position >> 16 * lane & LANE)


@inlined
def forget_suits(work: Workspace) -> None:
    for lane in range(4):
        states = 1 << work.suit_sizes[lane]
        for state in range(states):
            work.shapes[SUIT_STATES * lane + state] = 0
        for shape in range(2 * states):
            work.signatures[lane, shape] = 0


@inlined
def shape_of(work: Workspace, position: int, lane: int) -> int:
    """A number shared by the states that play alike. Ask for it before any other fact."""
    state = state_of(position, lane)
    if not work.shapes[state]:
        _study(work, position & LANE << 16 * lane, state)
    return int(work.shapes[state])


@inlined
def marked(work: Workspace, position: int, mark: int) -> int:
    cards = 0
    for lane in range(4):
        cards |= int(work.marks[state_of(position, lane), mark]) << 16 * lane
    return cards


@inlined
def _rival_twin(work: Workspace, cards: int, card: int) -> bool:
    twins: int = cards & work.at_least[card] & ~work.over[card]
    return bool(twins & ~work.hands[work.owners[card]])


@inlined
def _signature(work: Workspace, cards: int) -> int:
    """Who holds the cards from lowest to highest, which are level, and what they are worth."""
    order, worth, rest, below = 0, 0, cards, NO_CARD
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        # Each is marked as level with the one below it: that tells four equal cards from two pairs.
        level = below != NO_CARD and work.ranks[below] == work.ranks[card]
        order = order << 3 | work.owners[card] << 1 | (level and _rival_twin(work, cards, card))
        below = card
        # Values never fall as ranks rise, so it is enough to count the cards of each value.
        rank = 0
        while work.rank_values[rank] != work.values[card]:
            rank += 1
        worth += 1 << 4 * rank
    return (order << 24 | worth) + 1


@inlined
def _shape(work: Workspace, signature: int, lane: int) -> int:
    """The signature's place in a small hash table, which is never 0."""
    mask = (2 << work.suit_sizes[lane]) - 1
    shape: int = signature * 0x1E3779B97F4A7C15 >> 50 & mask
    while not shape or work.signatures[lane, shape] not in (0, signature):
        shape = shape + 1 & mask
    work.signatures[lane, shape] = signature
    return shape


@inlined
def _mark(work: Workspace, cards: int, state: int) -> None:
    lows = highs = distinct = masters = 0
    below, rest = NO_CARD, cards
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        bit = 1 << (card & 15)
        level = _rival_twin(work, cards, card)
        if below == NO_CARD or level or work.owners[below] != work.owners[card]:
            lows |= bit
            distinct |= bit
        else:
            highs ^= 1 << (below & 15)
            distinct |= bit if work.values[below] != work.values[card] else 0
        highs |= bit
        masters |= 0 if cards & work.over[card] else bit
        below = NO_CARD if level else card
    work.marks[state, LOWS], work.marks[state, HIGHS] = lows, highs
    work.marks[state, DISTINCT], work.marks[state, MASTERS] = distinct, masters


@inlined
def _cash(work: Workspace, cards: int, state: int, leader: int) -> None:
    """Lead masters while they last: the partner gives the most and the opponents the least."""
    a, b = cards & work.hands[leader], cards & work.hands[leader + 1]
    c, d = cards & work.hands[leader + 2], cards & work.hands[leader + 3]
    rounds = points = 0
    while a and rounds < MOST_ROUNDS and not (b | c | d) & work.over[highest(a)]:
        points += work.values[highest(a)]
        a ^= 1 << highest(a)
        if c:
            points += work.values[highest(c)]
            c ^= 1 << highest(c)
        points += (work.values[lowest(b)] if b else 0) + (work.values[lowest(d)] if d else 0)
        b, d = b & b - 1, d & d - 1
        rounds += 1
        work.cashed[state, leader, rounds] = points
    work.rounds[state, leader] = rounds


@inlined
def _safe_trumps(work: Workspace, trumps: int, seat: int) -> int:
    """What a hand's trumps keep if each opposing trump catches the best one that it can."""
    own = trumps & work.hands[seat]
    catchers = trumps & (work.hands[seat + 1] | work.hands[seat + 3])
    points = 0
    while own:
        card = highest(own)
        own ^= 1 << card
        if catchers & work.at_least[card]:
            catchers ^= 1 << highest(catchers)
        else:
            points += work.values[card]
    return points


@compiled(_nrt=False)
def _study(work: Workspace, cards: int, state: int) -> None:
    lane = state // SUIT_STATES
    work.shapes[state] = _shape(work, _signature(work, cards), lane)
    _mark(work, cards, state)
    for leader in range(4):
        _cash(work, cards, state, leader)
    if lane == TRUMP_LANE:
        for team in range(2):
            points = _safe_trumps(work, cards, team) + _safe_trumps(work, cards, team + 2)
            work.safe_trumps[state % SUIT_STATES, team] = points
