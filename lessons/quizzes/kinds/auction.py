"""Say whose turn it is, which bids are allowed, or who has the contract."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, reduce
from random import Random
from typing import Self

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.rules import BID_STEP, PASS, SEATS, Auction, left_of
from game.words.figures import points
from game.words.said import Said, all_of, say
from game.words.seats import COMPASS

from ...skills import Skill
from ..forms import Response, TicksField, choice_field, points_field
from ..question import Brief, Question

CALLS = {1: range(4), 2: range(3, 7), 3: range(6, 11)}  # made so far in an open auction


class Asks(StrEnum):
    TURN = "turn"
    BIDS = "bids"
    CONTRACT = "contract"


@dataclass(frozen=True)
class AuctionQuestion(Question):
    slug = "auction"
    title = gettext_lazy("The auction")
    summary = gettext_lazy("Whose turn is it, what may be bid, and who has the contract?")
    drills = ((Skill.BIDDING, None),)

    dealer: int
    actions: tuple[str, ...]
    asks: Asks
    offered: tuple[int, ...]  # the bids to choose among

    @classmethod
    def drafts(cls, random: Random, brief: Brief) -> Iterator[Self]:
        asks = random.choice(list(Asks))
        stuck = asks is Asks.CONTRACT and random.random() < 0.3
        calls = random.choice(CALLS[brief.step])
        while True:
            auction = Auction(random.choice(SEATS), brief.rules)
            actions: list[str] = []
            while auction.turn is not None and (asks is Asks.CONTRACT or len(actions) < calls):
                passes = stuck or random.random() < (0.6 if len(actions) >= calls else 0.3)
                actions.append(PASS if passes else str(random.choice(auction.bids[: brief.step])))
                auction = auction.after(actions[-1])
            near = [auction.lowest_bid + gap for gap in (-30, -20, -10, -5, 0, 5, 10, 25, 50, 100)]
            offered = sorted(random.sample(near, brief.step + 3)) if asks is Asks.BIDS else []
            mixed = len({bid in auction.bids for bid in offered}) != 1
            if mixed and (auction.turn is None) == (asks is Asks.CONTRACT):
                yield cls(brief.rules, auction.dealer, tuple(actions), asks, tuple(offered))

    def fields(self) -> dict[str, forms.Field]:
        if self.asks is Asks.BIDS:
            missing = _("Tick at least one of the bids shown.")
            bids = TicksField(
                [(str(bid), points(bid)) for bid in self.offered],
                widget=forms.CheckboxSelectMultiple,
                error_messages={"required": missing, "invalid_choice": missing},
            )
            return {"bids": bids}
        seat = {"seat": choice_field(enumerate(COMPASS), _("Choose a player."))}
        return seat if self.asks is Asks.TURN else seat | {"contract": points_field(_("Contract"))}

    @cached_property
    def auction(self) -> Auction:
        return reduce(Auction.after, self.actions, Auction(self.dealer, self.rules))

    @property
    def solution(self) -> Response:
        if self.asks is Asks.BIDS:
            return {"bids": sorted(str(bid) for bid in self.offered if bid in self.auction.bids)}
        if self.asks is Asks.TURN:
            return {"seat": str(self.auction.turn)}
        return {"seat": str(self.auction.bidder), "contract": self.auction.contract}

    @property
    def dealer_name(self) -> object:
        return COMPASS[self.dealer]

    @property
    def calls(self) -> list[tuple[object, int | None]]:
        return [(COMPASS[call.seat], call.bid) for call in self.auction.calls]

    def reasons(self, response: Response) -> list[Said]:
        auction = self.auction
        said = say(
            self._template(),
            player=COMPASS[auction.bidder if auction.turn is None else auction.turn],
            contract=points(auction.contract),
            lowest=points(auction.lowest_bid),
            step=points(BID_STEP),
        )
        if self.asks is not Asks.BIDS:
            return [said]
        allowed = all_of(points(bid) for bid in self.offered if bid in auction.bids)
        return [said, say(_("Allowed here: %(bids)s."), bids=allowed)]

    def _template(self) -> str:
        auction = self.auction
        if auction.stuck:
            return _("Three players passed, so the dealer, %(player)s, must play for %(contract)s.")
        if self.asks is Asks.CONTRACT:
            return _("The other three have passed, so %(player)s has the contract at %(contract)s.")
        if self.asks is Asks.BIDS and auction.highest:
            return _("A bid must be above %(contract)s and a multiple of %(step)s. Jumps are fine.")
        if self.asks is Asks.BIDS:
            return _("The first bid must be at least %(lowest)s and a multiple of %(step)s.")
        if not auction.calls:
            return _("%(player)s sits on the dealer’s left, and so speaks first.")
        if auction.turn == left_of(auction.calls[-1].seat):
            return _("The turn goes clockwise, so %(player)s speaks next.")
        return _("A pass is final, so the turn skips whoever has passed: %(player)s speaks next.")
