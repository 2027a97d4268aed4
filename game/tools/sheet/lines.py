"""One deal on the score sheet, and the figures that no deal can give."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from math import gcd

from django.utils.translation import gettext as _

from game.rules import (
    BID_STEP,
    DECK,
    LAST_TRICK,
    MELD_POINTS,
    SINGLE,
    TRICK_POINTS,
    Auction,
    BySide,
    Rules,
    Score,
    Suit,
    card_points,
    find_meld,
)
from game.words.figures import points

MELD_STEP = gcd(*MELD_POINTS.values())


class Ending(IntEnum):
    PLAYED = 0
    NO_TRICK = 1  # the team with no points took no trick either
    CONCEDED = 2


@dataclass(frozen=True)
class Line:
    bidders: int
    bid: int
    meld: BySide
    first_points: int  # the first team's, in tricks
    ending: Ending = Ending.PLAYED

    @property
    def trick_points(self) -> BySide:
        if self.ending is Ending.CONCEDED:
            return 0, 0
        return self.first_points, TRICK_POINTS - self.first_points

    @property
    def score(self) -> Score:
        if self.ending is Ending.CONCEDED:
            return SINGLE.settle_unplayed(self.bid, self.bidders, self.meld)
        # Only whether a team took a trick matters, not how many.
        tricks = tuple(int(each > 0 or self.ending is Ending.PLAYED) for each in self.trick_points)
        return SINGLE.settle(self.bid, self.bidders, self.meld, self.trick_points, tricks)

    @property
    def scores(self) -> BySide:
        return self.score.scores

    def is_possible(self, rules: Rules) -> bool:
        endings = {
            Ending.PLAYED: True,
            Ending.NO_TRICK: 0 in self.trick_points,
            Ending.CONCEDED: rules.throw_in and not self.first_points,
        }
        return endings[self.ending] and not any(self._problems(rules))

    def _problems(self, rules: Rules) -> Iterator[str]:
        yield bid_problem(self.bid, rules)
        yield meld_problem(sum(self.meld), rules)
        yield trick_points_problem(self.first_points, rules)


def bid_problem(bid: int, rules: Rules) -> str:
    bids = Auction(0, rules).bids
    if bid in bids:
        return ""
    return _("A bid is from %(lowest)s to %(highest)s, in steps of %(step)s.") % {
        "lowest": points(bids[0]),
        "highest": points(bids[-1]),
        "step": points(BID_STEP),
    }


def meld_problem(meld: int, rules: Rules) -> str:
    """For one team's meld, or both teams' together."""
    if meld % MELD_STEP:
        return _("Meld always comes in steps of %(step)s.") % {"step": points(MELD_STEP)}
    if meld > (most := _all_meld(rules)):
        message = _("The whole deck holds only %(most)s in meld, for both teams together.")
        return message % {"most": points(most)}
    return ""


def trick_points_problem(taken: int, rules: Rules) -> str:
    if taken > TRICK_POINTS:
        return _("A deal has only %(all)s trick points.") % {"all": points(TRICK_POINTS)}
    if taken not in _trick_totals(rules):
        return _("No cards add up to %(n)s under these rules. Count the tricks again.") % {
            "n": points(taken)
        }
    return ""


@cache
def _all_meld(rules: Rules) -> int:
    return find_meld(DECK, Suit.SPADES, rules).total


@cache
def _trick_totals(rules: Rules) -> set[int]:
    totals = {0, LAST_TRICK}
    for card in DECK:
        value = card_points([card], rules)
        totals |= {total + value for total in totals}
    return totals
