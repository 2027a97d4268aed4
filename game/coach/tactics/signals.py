"""Double deck's auction: what a first call shows, and what to say with a hand."""

from typing import NamedTuple

from game.rules import BID_STEP

CEILING = 600  # from here on, a call shows nothing
PER_STEP = 100  # in meld, for each step of a jump
# What a seat has shown. From 200 up, it is an amount of meld.
NOTHING, A_TRUMP, ACES_AROUND, A_SAVE = range(4)

UNHEARD = 150  # the meld to expect from a partner who has yet to speak
LONG_TRUMPS = 290  # trick points by rule of thumb, from which a hand would like to name trump
LONGER_TRUMPS = 340  # and from which it takes that from a partner who would too
CUSHION = 20  # between a hand's worth and its bid
RESCUE = 40  # by which a bid may pass the hand's worth, to spare the partner a contract
LEAST_MELD = 220  # to expect between both hands, since under 200 the contract is lost


class Standing(NamedTuple):
    """A turn to speak, as the whole table sees it."""

    top: int  # the highest bid, or 0
    least: int
    lowest: int
    own: int  # the seat's last bid; 0 before any
    partners: int  # the same, and -1 once they have passed
    shown: int  # by the partner
    insists: bool  # the partner has bid more than once
    rivals: bool  # an opponent is still in
    saves: bool  # the partner deals, and would be stuck
    push: int  # what the game's score takes off the worth needed


class Holding(NamedTuple):
    """A hand by rule of thumb. The first three are under its best trump."""

    worth: int  # 0 or less if it cannot name one
    meld: int
    tricks: int
    sure: int  # meld, whatever is trump
    aces: bool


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


def signal_of(bid: int, turn: Standing) -> int:
    shown = shown_by(bid, turn.top, turn.least)
    return A_SAVE if shown == A_TRUMP and turn.saves else shown


def partners_share(turn: Standing) -> int:
    """The meld to expect from the partner, given their calls."""
    if turn.shown >= 2 * PER_STEP:
        return turn.shown + 80
    if turn.shown == ACES_AROUND:
        return 200
    if turn.partners < 0 and turn.shown == NOTHING:
        return 130
    return UNHEARD


def partner_wants_it(turn: Standing) -> bool:
    """A meld bid offers help and asks for nothing, but a second bid does."""
    return turn.partners > 0 and (turn.insists or turn.shown <= A_TRUMP)


def choose_call(hand: Holding, turn: Standing) -> int:
    """A bid, or 0 for a pass."""
    share = partners_share(turn)
    spare = hand.worth - UNHEARD + share + turn.push - turn.lowest
    able = hand.worth > 0 and hand.meld + share >= LEAST_MELD
    keen = able and hand.tricks >= LONG_TRUMPS and spare >= CUSHION
    if not turn.own and turn.partners >= 0 and turn.rivals and (partner_wants_it(turn) or not keen):
        # After the partner's meld bid, a hand that can take the contract does that instead.
        bid = meld_bid(hand.sure, hand.aces, turn.top, turn.least)
        if bid and (turn.shown <= A_TRUMP or turn.shown == A_SAVE or not able):
            return bid
    if not able:
        return 0
    if partner_wants_it(turn):
        settled = turn.insists and turn.partners == turn.top  # or the two would bid each other up
        longer = hand.tricks >= LONGER_TRUMPS and spare >= 4 * CUSHION
        return turn.lowest if longer and not settled else 0
    rescues = turn.saves or (turn.partners == turn.top > 0 and turn.shown != A_SAVE)
    return turn.lowest if spare >= (-RESCUE if rescues else CUSHION) else 0
