"""What to lead."""

from ..encoding import ALL_CARDS, NO_CARD
from ..masks import (
    ACES,
    KINGS,
    LOW_CARDS,
    QUEENS,
    by_length,
    count,
    held,
    highest,
    lowest,
    strongest,
    suits_of,
    unbeaten,
    weakest,
)
from ..principles import Principle
from .spot import BIDDER, BIDDERS_PARTNER, LEFT, PARTNER, RIGHT, Spot


def trumped_by(may: int, trumps: int) -> int:
    """The side suits that a player who `may` hold these cards lacks, if they may hold a trump."""
    return ALL_CARDS & ~trumps & ~suits_of(may) if may & trumps else 0


def choose_lead(spot: Spot, allowed: int) -> tuple[int, Principle]:
    """The first principle that speaks for one of the `allowed` cards, and its card."""
    hand, out = spot.hand, spot.out
    trumps, side = spot.legal & spot.trumps, spot.legal & ~spot.trumps
    top = unbeaten(out & ALL_CARDS)
    their_trumps = (spot.may[LEFT] | spot.may[RIGHT]) & spot.trumps
    exposed = trumped_by(spot.may[LEFT], spot.trumps) | trumped_by(spot.may[RIGHT], spot.trumps)
    low = side & LOW_CARDS & allowed
    in_charge = spot.role == BIDDER and their_trumps != 0

    if in_charge and held(hand, trumps) > 1 and trumps & top & allowed:
        return highest(trumps & top & allowed), Principle.DRAW_TRUMP
    cards = side & top & ~exposed & allowed
    if cards:
        card = highest(by_length(cards, out, 1))
        return card, Principle.CASH_WINNER if their_trumps else Principle.SURE_LEAD
    if count(hand) == 2 and trumps and side & allowed:
        return lowest(side), Principle.KEEP_LAST_TRUMP
    cards = side & allowed & trumped_by(spot.may[PARTNER], spot.trumps) & ~exposed
    if cards:
        return lowest(strongest(cards)), Principle.LEAD_FOR_RUFF
    cards = side & allowed & ~top & suits_of(spot.has[PARTNER] & top) & ~exposed
    if cards:
        return lowest(cards & KINGS if cards & KINGS else weakest(cards)), Principle.LEAD_TO_PARTNER
    forcing = trumps & ~top & (LOW_CARDS | KINGS) & allowed
    if in_charge and held(hand, trumps) > 2 and forcing & LOW_CARDS:
        return highest(forcing & LOW_CARDS), Principle.FORCE_OUT_TRUMP
    cards = low & exposed
    if cards:
        return lowest(weakest(cards)), Principle.FORCE_A_TRUMP
    kings = side & KINGS & ~top & ~exposed & spot.must_beat & allowed
    if kings and spot.role & 1:
        return lowest(kings), Principle.FORCE_HIGH_CARD
    longest = by_length(side, hand, 1)
    if held(hand, longest) > 2 and low & longest:
        return highest(low & longest), Principle.LONG_SUIT
    shortest = by_length(side, hand, -1)
    if trumps and held(hand, shortest) == 1 and low & shortest:
        return lowest(low & shortest), Principle.SHORT_SUIT
    cards = low & QUEENS & ~top & spot.must_beat
    if cards:
        return lowest(cards), Principle.FORCE_HIGH_CARD
    if low:
        return lowest(weakest(low)), Principle.LEAD_LOW
    if kings:
        return lowest(kings), Principle.FORCE_HIGH_CARD
    cards = weakest(side) & ~ACES & allowed
    if cards:
        return lowest(cards), Principle.LEAD_LOW
    cards = side & exposed & allowed
    if cards:
        return lowest(weakest(cards)), Principle.FORCE_A_TRUMP
    cards = trumps & top & allowed
    if cards:
        return highest(cards), Principle.DRAW_TRUMP if in_charge else Principle.SURE_LEAD
    if their_trumps and forcing:
        helping = spot.role == BIDDERS_PARTNER
        return lowest(forcing), Principle.TRUMP_FOR_BIDDER if helping else Principle.FORCE_OUT_TRUMP
    cards = weakest(trumps) & allowed
    if cards and not side:
        return lowest(cards), Principle.LEAD_LOW
    return NO_CARD, Principle.SIMULATION
