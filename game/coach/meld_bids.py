"""Double deck's convention: a first call may tell the partner about meld. It is not a rule."""

from game.rules import Auction, Card, Cards, MeldKind, Rank, Rules, Suit, sure_meld

from .facts import Shows, Signal
from .tactics.signals import A_TRUMP, ACES_AROUND, meld_bid, shown_by


def uses_meld_bids(rules: Rules) -> bool:
    return bool(rules.variant.least)


def standing_bid(auction: Auction) -> int:
    """0 before any."""
    return auction.contract if auction.highest else 0


def meaning(auction: Auction, bid: int) -> Shows | None:
    """What this bid would say as the next call. None unless the convention gives it a meaning."""
    seat = auction.turn
    if seat is None or not uses_meld_bids(auction.rules) or auction.has_spoken(seat):
        return None
    shown = shown_by(bid, standing_bid(auction), auction.rules.minimum_bid)
    if shown == ACES_AROUND:
        meld = auction.rules.variant.meld_table[MeldKind.ACES_AROUND][0]
        return Shows(seat, bid, Signal.ACES_AROUND, meld, meld)
    if shown == A_TRUMP:
        return Shows(seat, bid, Signal.SAVE if is_save(auction) else Signal.WANTS_TRUMP, 0, 0)
    return Shows(seat, bid, Signal.MELD, shown, shown) if shown else None


def is_save(auction: Auction) -> bool:
    """Whether the speaker's partner deals, and may be stuck if nobody bids."""
    partner = auction.rules.variant.partner_of(auction.turn or 0)
    return not auction.highest and partner == auction.dealer and bool(auction.rules.stuck_bid)


def bid_to_show(hand: Cards, auction: Auction) -> int | None:
    """The first call that tells the partner most about this hand's meld, if any would."""
    aces = all(Card(Rank.ACE, suit) in hand for suit in Suit)
    meld, least = sure_meld(hand, auction.rules), auction.rules.minimum_bid
    return meld_bid(meld, aces, standing_bid(auction), least) or None
