"""The search's own numbers for the cards of one deal.

Each card dealt, twin or not, gets one bit, so a position is one integer: the cards still in play.
Each suit has a lane of 16 bits, weakest card first, and trumps have the highest lane. Of the cards
that can take a trick, a higher number is therefore never a weaker card.
"""

import numpy as np
from numpy.typing import NDArray

from game.rules import Rank

from ..compiling import inlined
from ..masks import above, copies, lowest
from .workspace import Workspace

LANE = 0xFFF
TRUMP_LANE = 3
TRUMPS = LANE << 16 * TRUMP_LANE
EVERY_CARD = -1
RANKS = len(Rank)
KING = int(Rank.KING)


@inlined
def lane_of(card: int) -> int:
    """The set of cards of the same suit."""
    return LANE << (card & 48)


@inlined
def _lane_for(work: Workspace, suit: int) -> int:
    trump: int = work.trump
    return suit ^ trump ^ TRUMP_LANE


@inlined
def number_cards(work: Workspace, hands: NDArray[np.int64]) -> int:
    """Set out a deal of encoded hands in the workspace, and return its opening position."""
    for seat in range(4):
        work.hands[seat] = 0
    work.counters = position = 0
    work.must_beat = EVERY_CARD if work.always_beat else TRUMPS
    for suit in range(4):
        lane = _lane_for(work, suit)
        card = 16 * lane
        for rank in range(RANKS):
            first = card
            for seat in range(4):
                for _ in range(copies((hands[seat, 0], hands[seat, 1]), 1 << 8 * suit + rank)):
                    work.hands[seat] |= 1 << card
                    work.counters |= (rank >= KING) << card
                    work.owners[card], work.ranks[card] = seat, rank
                    work.values[card] = work.rank_values[rank]
                    position |= 1 << card
                    card += 1
            for twin in range(first, card):
                work.at_least[twin] = above(lane_of(first), first, TRUMPS)
                work.over[twin] = above(lane_of(first), card, TRUMPS)
        work.suit_sizes[lane] = card - 16 * lane
    for seat in range(4):
        work.hands[seat + 4] = work.hands[seat]
    return position


@inlined
def number_of(work: Workspace, seat: int, code: int) -> int:
    """The number of a card that `seat` was dealt, from its code in `encoding`."""
    cards = work.hands[seat] & LANE << 16 * _lane_for(work, code >> 3)
    while work.ranks[lowest(cards)] != code & 7:
        cards &= cards - 1
    return lowest(cards)
