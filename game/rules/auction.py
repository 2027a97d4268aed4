"""The auction: who speaks, what may be said, and who has the contract."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from .cards import left_of
from .house import SCHOOL, Rules
from .refusals import IllegalMove, Refusal

PASS = "pass"
BID_STEP = 10
MAXIMUM_BID = 5000


class Call(NamedTuple):
    seat: int
    bid: int | None  # None is a pass


@dataclass(frozen=True)
class Auction:
    dealer: int
    rules: Rules = SCHOOL
    calls: tuple[Call, ...] = ()

    @property
    def passed(self) -> frozenset[int]:
        return frozenset(call.seat for call in self.calls if call.bid is None)

    @property
    def highest(self) -> Call | None:
        return next((call for call in reversed(self.calls) if call.bid), None)

    @property
    def turn(self) -> int | None:
        """Who speaks next; None once three players have passed."""
        passed = self.passed
        if len(passed) == 3:
            return None
        seat = left_of(self.calls[-1].seat if self.calls else self.dealer)
        while seat in passed:
            seat = left_of(seat)
        return seat

    @property
    def stuck(self) -> bool:
        """Whether three passes with no bid left the dealer with the contract."""
        return self.turn is None and self.highest is None

    @property
    def bidder(self) -> int:
        """Who has the contract, or would if the others all passed."""
        return highest.seat if (highest := self.highest) else self.dealer

    @property
    def contract(self) -> int:
        """The contract, or what it would be if the others all passed."""
        return max((call.bid for call in self.calls if call.bid), default=self.rules.minimum_bid)

    @property
    def bids(self) -> range:
        """The bids that the next speaker may make."""
        lowest = self.contract + BID_STEP if self.highest else self.contract
        return range(lowest, MAXIMUM_BID + 1, BID_STEP)

    def has_spoken(self, seat: int) -> bool:
        return any(call.seat == seat for call in self.calls)

    def calls_since(self, seat: int) -> tuple[Call, ...]:
        """What the others have said since this seat last spoke."""
        own = [place for place, call in enumerate(self.calls) if call.seat == seat]
        return self.calls[own[-1] + 1 :] if own else self.calls

    def after(self, action: str) -> "Auction":
        if (seat := self.turn) is None:
            raise IllegalMove(Refusal.NOT_YOUR_TURN)
        bid = None if action == PASS else self._checked(action)
        return Auction(self.dealer, self.rules, (*self.calls, Call(seat, bid)))

    def _checked(self, action: str) -> int:
        if not re.fullmatch(r"0|[1-9][0-9]{0,17}", action):
            raise IllegalMove(Refusal.NOT_A_BID)
        bid = int(action)
        if bid > MAXIMUM_BID:
            raise IllegalMove(Refusal.BID_TOO_HIGH)
        if bid < self.bids.start:
            raise IllegalMove(Refusal.BID_TOO_LOW)
        if bid % BID_STEP:
            raise IllegalMove(Refusal.BID_NOT_TENS)
        return bid
