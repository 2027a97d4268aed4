"""What a hand is worth and how far to bid it, by rule of thumb."""

from .masks import ACES, NINES, TENS, count, held

PARTNER_MELD = 30
MARGIN = 10  # kept between a hand's worth and the bid
OVER_PARTNER = 40  # the further margin needed to outbid a partner


def trick_points(hand: int, trumps: int) -> int:
    """The trick points that the bidder's team can expect with this hand, before any passing."""
    points = 45 + 14 * held(hand, trumps) + 15 * held(hand, ACES)
    return min(240, points + 5 * held(hand, trumps & (ACES | TENS)))


def passing_gain(hand: int, trumps: int, passing: int) -> tuple[int, int]:
    """The meld and the trick points that passing should add."""
    if not passing:
        return 0, 0
    missing = count(trumps & ~NINES & ~hand)
    run = 0 if missing == 0 else 60 >> missing - 1
    return run + 5 * passing, (250 - trick_points(hand, trumps)) * passing // 9


def worth(hand: int, trumps: int, meld: int, passing: int) -> int:
    more_meld, more_tricks = passing_gain(hand, trumps, passing)
    return meld + PARTNER_MELD + more_meld + trick_points(hand, trumps) + more_tricks


def will_bid(total: int, bid: int, partner_leads: bool, rivals: bool) -> bool:
    """Whether a hand worth `total` makes this bid. `rivals`: an opponent has yet to pass."""
    if partner_leads:
        return rivals and bid <= total - MARGIN - OVER_PARTNER
    return bid <= total - MARGIN
