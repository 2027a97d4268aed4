"""What to play to a trick that someone else has led."""

from ..encoding import ALL_CARDS, NO_CARD
from ..masks import (
    ACES,
    HIGH_CARDS,
    KINGS,
    LOW_CARDS,
    QUEENS,
    by_length,
    held,
    highest,
    lowest,
    strongest,
    suit_of,
    suits_of,
    topping,
    unbeaten,
    weakest,
)
from ..principles import Principle
from .spot import BIDDERS_PARTNER, LEFT, PARTNER, RIGHT, Spot, exposed, trumped_by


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

    top = unbeaten(spot.out & ALL_CARDS)
    counters = losers & HIGH_CARDS & allowed
    spare = counters & ~(top & (ACES | spot.trumps))
    if ours and counters:
        # A top card can be spared only if it is likely to be trumped, or never to be led.
        doomed = counters & (~suits_of(spot.out & ALL_CARDS) | exposed(spot)) & ~spot.trumps
        in_control = held(spot.hand, spot.trumps) >= held(spot.out, spot.trumps)
        if counters & ~top:
            return _gift(spot, by_length(counters & ~top, spot.hand, -1)), _feed(spot, sure)
        cards = doomed if in_control else doomed | spare
        if cards:
            return _gift(spot, cards), _feed(spot, sure)
    if spare and partner_can_take(spot):
        return _gift(spot, spare), Principle.FEED_AHEAD
    if spot.role & 1 and _partner_may_top(spot):
        cards = counters & trumped_by(spot.may[RIGHT if spot.role == 1 else LEFT], spot.trumps)
        if cards:
            return lowest(strongest(cards)), Principle.DOOMED_COUNTER
        if counters & KINGS and not top >> spot.best & 1:
            return lowest(counters & KINGS), Principle.BET_ON_PARTNER
    cards = losers & allowed & ~suits_of(spot.hand & HIGH_CARDS)
    if cards and spot.legal & HIGH_CARDS and spot.legal & LOW_CARDS & ~suits_of(cards):
        return lowest(weakest(cards)), Principle.KEEP_GUARDS
    cards = (weakest(losers) | losers & LOW_CARDS) & allowed
    if cards:
        card = lowest(weakest(by_length(cards, spot.hand, 1)))
        if ours:
            return card, _feed(spot, sure) if HIGH_CARDS >> card & 1 else Principle.KEEP_HIGH_CARDS
        undecided = spot.partner_winning or _partner_may_top(spot)
        return card, Principle.RISK_LITTLE if undecided else Principle.GIVE_LITTLE
    if ours and counters:
        return _gift(spot, counters), _feed(spot, sure)
    if counters and (spot.partner_winning or _partner_may_top(spot)):
        return _gift(spot, counters), Principle.BET_ON_PARTNER
    return NO_CARD, Principle.SIMULATION


def _feed(spot: Spot, sure: int) -> Principle:
    return Principle.FEED_PARTNER if sure >> spot.best & 1 else Principle.FEED_LIKELY


def _partner_may_top(spot: Spot) -> bool:
    return _partner_may_beat(spot, spot.best)


def _partner_may_beat(spot: Spot, card: int) -> bool:
    over = spot.may[PARTNER] & topping(card, spot.trumps)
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
    cards = cheapest & allowed & ~by_length(spot.hand & ALL_CARDS & ~spot.trumps, spot.hand, 1)
    if cards and spot.place == spot.role == 1 and _partner_may_beat(spot, lowest(cards)):
        return lowest(cards), Principle.SECOND_HAND_LOW
    # A king or a queen makes the ace that is still out take the trick, and keeps ours.
    cards = winners & allowed & (KINGS | QUEENS) & ~sure & ~spot.trumps & spot.must_beat
    if cards & suits_of(spot.out & ACES) and spot.role != BIDDERS_PARTNER:
        return highest(cards), Principle.RAISE_THE_BAR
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
