"""Meld bids as numbers: what a first call shows, and the call that shows a hand."""

from game.rules import BID_STEP

CEILING = 600  # from here on, a call shows nothing
PER_STEP = 100  # in meld, for each step of a jump
# What a seat has shown. From 200 up, it is an amount of meld.
NOTHING, A_TRUMP, ACES_AROUND = 0, 1, 2


def shown_by(bid: int, standing: int, least: int) -> int:
    """For a seat's first call. `standing` is the highest bid so far, or 0."""
    steps = (bid - max(standing, least)) // BID_STEP
    if bid >= CEILING:
        return NOTHING
    if steps > 1:
        return steps * PER_STEP
    return ACES_AROUND if steps and not standing else A_TRUMP


def meld_bid(meld: int, aces: bool, standing: int, least: int) -> int:
    """0 if there is too little to show, or no room left under the ceiling."""
    base = max(standing, least)
    steps = min(meld // PER_STEP, (CEILING - 1 - base) // BID_STEP)
    if steps > 1:
        return base + steps * BID_STEP
    return least + BID_STEP if aces and not standing else 0
