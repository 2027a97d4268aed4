"""What to lead."""

from ..encoding import ALL_CARDS, NO_CARD
from ..masks import (
    ACES,
    HIGH_CARDS,
    KINGS,
    LOW_CARDS,
    QUEENS,
    alone,
    by_length,
    held,
    highest,
    lowest,
    strongest,
    suits_of,
    unbeaten,
    weakest,
)
from ..principles import Principle
from .spot import BIDDER, BIDDERS_PARTNER, LEFT, PARTNER, RIGHT, Spot, exposed, trumped_by


def choose_lead(spot: Spot, allowed: int) -> tuple[int, Principle]:
    """The first principle that speaks for one of the `allowed` cards, and its card."""
    card, principle = _urgent_lead(spot, allowed)
    if card == NO_CARD:
        card, principle = _patient_lead(spot, allowed)
    if card == NO_CARD:
        card, principle = _last_resort(spot, allowed)
    return card, principle


def _urgent_lead(spot: Spot, allowed: int) -> tuple[int, Principle]:
    """What cannot wait: their trumps, and aces that are about to be lost."""
    hand, out, trumps = spot.hand, spot.out, spot.trumps
    top, risky = unbeaten(out & ALL_CARDS), exposed(spot)
    mine, theirs = held(hand, trumps), held(out, trumps)
    left, right = spot.may[LEFT] & trumps, spot.may[RIGHT] & trumps
    masters = allowed & trumps & top
    # The partner's top card would fall under ours, or can take the suit later.
    partners = suits_of(spot.has[PARTNER] & top)

    if masters and left and right and theirs <= 4 and held(hand, ALL_CARDS) > 3:
        return highest(masters), Principle.PULL_LAST_TRUMPS
    if masters & ~partners and left | right and mine >= theirs:
        return highest(masters), Principle.DRAW_TRUMP
    cards = allowed & top & alone(hand) & out & ~partners & ~risky
    if cards:
        return lowest(strongest(cards)), Principle.BARE_ACE
    if spot.role & 1:
        cards = allowed & trumped_by(spot.may[RIGHT if spot.role == 1 else LEFT], trumps)
        if cards:
            return lowest(weakest(cards)), Principle.FORCE_A_TRUMP
    cards = allowed & ACES & out & ~trumps & ~risky
    if cards and left | right and theirs > 2 and mine < 4 and not hand & trumps & top:
        return lowest(cards), Principle.CASH_WINNER
    if held(hand, ALL_CARDS) == 2 and mine == 1 and allowed & ~trumps:
        return lowest(allowed & ~trumps), Principle.KEEP_LAST_TRUMP
    return NO_CARD, Principle.SIMULATION


def _patient_lead(spot: Spot, allowed: int) -> tuple[int, Principle]:
    """Lose the lead cheaply and usefully, while the top cards can still win it back."""
    hand, out, trumps = spot.hand & ALL_CARDS, spot.out, spot.trumps
    top = unbeaten(out & ALL_CARDS)
    mine, theirs = held(spot.hand, trumps), held(out, trumps)
    left, right = spot.may[LEFT] & trumps, spot.may[RIGHT] & trumps
    plain = allowed & ~suits_of(hand & top)  # suits where this hand has no winner to spoil
    outgunned = 2 * mine < theirs
    scarce = by_length(hand & ~trumps, out, -1)

    cards = plain & ~suits_of(hand & HIGH_CARDS) & suits_of(spot.may[RIGHT])
    cards = by_length(cards if left else cards & suits_of(spot.may[LEFT]), out, -1)
    if cards and (outgunned or (left and right and mine > 1 and held(out, suits_of(cards)) < 7)):
        return highest(cards), Principle.SAFE_EXIT
    cards = plain & ~trumps & LOW_CARDS & suits_of(spot.may[PARTNER])
    if cards and spot.role == BIDDERS_PARTNER and mine < 2 and mine < theirs:
        return lowest(weakest(by_length(cards, spot.hand, -1))), Principle.BACK_TO_BIDDER
    cards = plain & KINGS & spot.must_beat & ~exposed(spot)
    if cards and outgunned and spot.role & 1:
        return lowest(by_length(cards, out, -1)), Principle.FORCE_HIGH_CARD
    cards = plain & scarce
    if cards and mine and hand & top and left | right and not (left and right):
        return lowest(cards), Principle.RUN_THEM_OUT
    cards = allowed & trumps & LOW_CARDS & ~top
    if cards and left | right and mine > 2:
        return highest(cards), Principle.FORCE_OUT_TRUMP
    cards = allowed & exposed(spot)
    if cards:
        return lowest(weakest(cards)), Principle.FORCE_A_TRUMP
    cards = plain & scarce & LOW_CARDS & suits_of(spot.may[PARTNER])
    if cards:
        return highest(cards), Principle.RUN_THEM_OUT if left | right else Principle.LEAD_LOW
    cards = allowed & top & ~trumps
    if cards:
        card = highest(by_length(cards, spot.hand, 1))
        return card, Principle.CASH_WINNER if left | right else Principle.SURE_LEAD
    return NO_CARD, Principle.SIMULATION


def _last_resort(spot: Spot, allowed: int) -> tuple[int, Principle]:
    hand, out = spot.hand, spot.out
    trumps, side = spot.legal & spot.trumps, spot.legal & ~spot.trumps
    top = unbeaten(out & ALL_CARDS)
    their_trumps = (spot.may[LEFT] | spot.may[RIGHT]) & spot.trumps
    low = side & LOW_CARDS & allowed

    cards = side & allowed & trumped_by(spot.may[PARTNER], spot.trumps)
    if cards:
        return lowest(strongest(cards)), Principle.LEAD_FOR_RUFF
    cards = side & allowed & suits_of(spot.has[PARTNER] & top)
    if cards:
        return lowest(cards & KINGS if cards & KINGS else weakest(cards)), Principle.LEAD_TO_PARTNER
    longest = by_length(side, hand, 1)
    if held(hand, suits_of(longest)) > 2 and low & longest and their_trumps:
        return highest(low & longest), Principle.LONG_SUIT
    if trumps and low & alone(hand):
        return lowest(low & alone(hand)), Principle.SHORT_SUIT
    cards = low & QUEENS & spot.must_beat
    if cards:
        return lowest(cards), Principle.FORCE_HIGH_CARD
    if low:
        return lowest(weakest(low)), Principle.LEAD_LOW
    cards = side & KINGS & spot.must_beat & allowed
    if cards:
        return lowest(cards), Principle.FORCE_HIGH_CARD
    cards = weakest(side) & ~ACES & allowed
    if cards:
        return lowest(cards), Principle.LEAD_LOW
    cards = trumps & top & allowed
    if cards:
        drawing = spot.role == BIDDER and their_trumps != 0
        return highest(cards), Principle.DRAW_TRUMP if drawing else Principle.SURE_LEAD
    cards = trumps & (LOW_CARDS | KINGS) & allowed
    if their_trumps and cards:
        helping = spot.role == BIDDERS_PARTNER
        return lowest(cards), Principle.TRUMP_FOR_BIDDER if helping else Principle.FORCE_OUT_TRUMP
    cards = weakest(trumps) & allowed
    if cards and not side:
        return lowest(cards), Principle.LEAD_LOW
    return NO_CARD, Principle.SIMULATION
