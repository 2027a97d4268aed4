"""Bidding by rule of thumb, the reason for each call, and what each call shows."""

from typing import NamedTuple

from game.rules import PASS, SEATS, Auction, BySide, View, left_of, partner_of, swap_for, team_of

from .advice import Advice
from .encoding import encode_hand
from .facts import Shows, Signal, Worth
from .principles import Principle
from .tactics import calling
from .valuing import worths

GAME_PUSH = 30  # by which the game's score moves the worth that a bid takes
NEARLY_OUT = 100  # from the target: defenders usually score this much
FAR_BEHIND = 400


class Turn(NamedTuple):
    """A turn to speak, as the whole table sees it."""

    lowest: int
    own: int  # the seat's last bid; 0 before any
    partners: int  # the same, and -1 once they have passed
    rivals: bool  # an opponent is still in
    push: int  # what the game's score takes off the worth needed
    needed: int


def last_bids(auction: Auction) -> list[int]:
    """By seat: 0 before any call, and -1 after a pass."""
    last = {seat: bid or -1 for seat, bid in auction.calls}
    return [last.get(seat, 0) for seat in SEATS]


def game_push(auction: Auction, totals: BySide, seat: int) -> int:
    """Bid on when their contract would win the game, and hold back when defending should."""
    ours, theirs = (auction.rules.target - total for total in swap_for(team_of(seat), totals))
    if auction.highest and team_of(auction.bidder) != team_of(seat) and theirs <= auction.contract:
        return GAME_PUSH
    return -GAME_PUSH if ours <= NEARLY_OUT and theirs > FAR_BEHIND else 0


def turn_in(auction: Auction, totals: BySide, seat: int) -> Turn:
    last, lowest, push = last_bids(auction), auction.lowest_bid, game_push(auction, totals, seat)
    own, partners = last[seat], last[partner_of(seat)]
    rivals = max(last[left_of(seat)], last[left_of(seat, 3)]) >= 0
    needed = calling.worth_needed(lowest, own, partners, rivals, auction.rules.passing)
    return Turn(lowest, own, partners, rivals, push, needed - push)


def read_calls(view: View) -> list[Shows]:
    """What each call so far shows, from a player who bids as the computer does."""
    return calls_shown(view.auction, view.totals)


def calls_shown(auction: Auction, totals: BySide) -> list[Shows]:
    shown = []
    for index, (seat, bid) in enumerate(auction.calls):
        before = Auction(auction.dealer, auction.rules, auction.calls[:index])
        shown.append(_shown_by(turn_in(before, totals, seat), seat, bid))
    return shown


def _shown_by(turn: Turn, seat: int, bid: int | None) -> Shows:
    if bid is None:
        signal = Signal.DROP_OUT if turn.own else Signal.PASS
        if turn.partners > 0:
            signal = Signal.STAND_ASIDE
        elif turn.push < 0:
            signal = Signal.PASS_FOR_GAME
        return Shows(seat, bid, signal, turn.needed, turn.needed + calling.LEEWAY)
    worth, signal = turn.needed, Signal.BID
    if bid >= turn.lowest + calling.LEAST_JUMP:
        worth, signal = max(worth, bid + calling.JUMP_MARGIN), Signal.JUMP
    elif turn.partners > 0:
        signal = Signal.TAKE_OVER
    elif turn.push > 0:
        signal = Signal.BID_FOR_GAME
    return Shows(seat, bid, signal, worth, worth - calling.LEEWAY)


def bid_by_principle(view: View, misjudged: int = 0) -> Advice:
    """The call for a hand that is taken to be worth `misjudged` more than by rule of thumb."""
    turn, worth = turn_in(view.auction, view.totals, view.seat), worths(view.hand, view.rules)[0]
    total = worth.total + misjudged
    footing = calling.has_footing(encode_hand(view.hand), worth.meld)
    if view.auction.bids and footing and total >= turn.needed:
        action = str(calling.bid_with(total, turn.lowest, turn.rivals))
    else:
        action = PASS
    return call_advice(view, action, worth, total >= turn.lowest)


def call_advice(view: View, action: str, worth: Worth, within_reach: bool) -> Advice:
    """The reason for this call. `within_reach`: the hand should make the lowest bid."""
    turn = turn_in(view.auction, view.totals, view.seat)
    principle = _why_pass(view, turn, worth) if action == PASS else _why_bid(turn, action)
    if action == PASS and not within_reach and principle is not Principle.PASS_TO_PARTNER:
        principle = Principle.PASS_TOO_HIGH
    elif principle is Principle.BID_WITHIN_REACH and not within_reach:
        principle = _why_stretch(view, turn)
    partners = [each for each in read_calls(view) if each.seat == partner_of(view.seat)]
    facts = (worth, partners[-1]) if turn.partners > 0 else (worth,)
    return Advice(action, principle, facts)


def _why_pass(view: View, turn: Turn, worth: Worth) -> Principle:
    if turn.partners > 0:
        leads = view.auction.bidder == partner_of(view.seat)
        return Principle.PASS_TO_PARTNER if leads else Principle.PASS_STAND_ASIDE
    if not calling.has_footing(encode_hand(view.hand), worth.meld):
        return Principle.PASS_NO_FOOTING
    if turn.push < 0:
        return Principle.PASS_FOR_GAME
    return Principle.PASS_WEAK if turn.needed > turn.lowest else Principle.PASS_AND_DEFEND


def _why_bid(turn: Turn, action: str) -> Principle:
    if turn.partners > 0:
        return Principle.BID_TAKE_OVER
    return Principle.BID_JUMP if int(action) > turn.lowest else Principle.BID_WITHIN_REACH


def _why_stretch(view: View, turn: Turn) -> Principle:
    if turn.push > 0:
        return Principle.BID_FOR_GAME
    stuck_next = view.auction.highest is None and view.auction.dealer == partner_of(view.seat)
    return Principle.BID_FOR_DEALER if stuck_next else Principle.BID_TO_COMPETE


def believable_calls(view: View) -> tuple[str, ...]:
    """The calls that would tell the table nothing false, the usual one first."""
    errors = (0, -calling.LEEWAY, calling.LEEWAY)
    usual, timid, bold = (bid_by_principle(view, error).action for error in errors)
    lowest = [] if bold == PASS else [str(view.auction.lowest_bid)]
    return tuple(dict.fromkeys([usual, *([PASS] if timid == PASS else []), *lowest]))
