"""What to play to a trick that someone else has led."""

from ..encoding import ALL_CARDS, NO_CARD
from ..masks import (
    ACES,
    HIGH_CARDS,
    KINGS,
    LOW_CARDS,
    QUEENS,
    held,
    lowest,
    strongest,
    suit_of,
    topping,
    unbeaten,
    weakest,
)
from ..principles import Principle
from .spot import LEFT, PARTNER, Spot


def safety(spot: Spot) -> tuple[int, int]:
    """The cards that the opponents cannot top in this trick, and those that they probably won't.

    The second kind falls only if the last opponent lacks the suit led, which nothing suggests.
    """
    if spot.place == 3:
        return ALL_CARDS, ALL_CARDS
    led, may = suit_of(spot.led), spot.may[LEFT]
    if_following = unbeaten(may) & led | spot.trumps & ~led
    if spot.has[LEFT] & led or not may & spot.trumps & ~led:
        return if_following, if_following
    sure = unbeaten(may) & spot.trumps
    return sure, if_following if may & led and held(spot.out, led) > 1 else sure


def partner_can_take(spot: Spot) -> bool:
    """Whether the partner, still to play, lacks the suit led or has shown its top card."""
    led, over = suit_of(spot.led), topping(spot.best, spot.trumps)
    if spot.place != 1:
        return False
    if not spot.may[PARTNER] & led:
        return spot.may[PARTNER] & over != 0
    return spot.has[PARTNER] & led & over & unbeaten(spot.out & ALL_CARDS) != 0


def _gift(spot: Spot, cards: int) -> int:
    """The most points for the least strength."""
    return lowest(weakest(cards) if spot.king_as_ten else strongest(cards))


def choose_reply(spot: Spot, allowed: int) -> tuple[int, Principle]:
    """The first principle that speaks for one of the `allowed` cards, and its card."""
    winners = spot.legal & topping(spot.best, spot.trumps)
    losers = spot.legal & ~winners
    sure, likely = safety(spot)
    ours = spot.partner_winning and likely >> spot.best & 1 != 0
    if winners & allowed and not (ours and losers & allowed):
        card, principle = _win(spot, winners, allowed, sure, likely)
        if card != NO_CARD:
            return card, principle

    counters = losers & HIGH_CARDS & allowed
    spare = counters & ~(unbeaten(spot.out & ALL_CARDS) & (ACES | spot.trumps))
    feed = Principle.FEED_PARTNER if sure >> spot.best & 1 else Principle.FEED_LIKELY
    if ours and spare:
        return _gift(spot, spare), feed
    if spare and partner_can_take(spot):
        return _gift(spot, spare), Principle.FEED_AHEAD
    cards = (weakest(losers) | losers & LOW_CARDS) & allowed
    if cards:
        card = lowest(weakest(cards))
        if ours:
            return card, feed if HIGH_CARDS >> card & 1 else Principle.KEEP_HIGH_CARDS
        undecided = spot.partner_winning or _partner_may_top(spot)
        return card, Principle.RISK_LITTLE if undecided else Principle.GIVE_LITTLE
    if ours and counters:
        return _gift(spot, counters), feed
    if counters and (spot.partner_winning or _partner_may_top(spot)):
        return _gift(spot, counters), Principle.BET_ON_PARTNER
    return NO_CARD, Principle.SIMULATION


def _partner_may_top(spot: Spot) -> bool:
    over = spot.may[PARTNER] & topping(spot.best, spot.trumps)
    if spot.has[PARTNER] & suit_of(spot.led):
        over &= suit_of(spot.led)
    return spot.place == 1 and over != 0


def _win(spot: Spot, winners: int, allowed: int, sure: int, likely: int) -> tuple[int, Principle]:
    ruffs = winners & ~suit_of(spot.led)
    cheapest = weakest(winners)
    at_risk = winners & HIGH_CARDS & ~unbeaten(spot.out & ALL_CARDS) & allowed
    cards = at_risk & sure
    if cards:
        return _gift(spot, cards), Principle.BANK_COUNTER
    cards = ruffs & at_risk & likely
    if cards:
        return _gift(spot, cards), Principle.TRUMP_WITH_COUNTER
    cards = cheapest & sure & allowed
    if cards:
        return lowest(cards), Principle.WIN_CHEAPLY
    cards = ruffs & cheapest & allowed
    if cards:
        return lowest(cards), Principle.TRUMP_LOW
    cards = weakest(winners & sure) & allowed
    if cards:
        return lowest(cards), Principle.WIN_CHEAPLY
    cards = weakest(winners & likely) & ~ruffs & allowed
    if cards:
        return lowest(cards), Principle.WIN_WITH_TOP
    cards = cheapest & allowed
    if cards:
        return lowest(cards), Principle.BEAT_CHEAPLY
    cards = winners & sure & HIGH_CARDS & allowed
    if cards:
        return lowest(cards), Principle.BANK_COUNTER
    cards = winners & ~sure & (QUEENS | KINGS) & spot.must_beat & allowed
    if cards:
        return lowest(cards), Principle.RAISE_THE_BAR
    return NO_CARD, Principle.SIMULATION
