"""Bids and trump by rule of thumb."""

from collections.abc import Sequence
from math import exp

from game.rules import PASS, Card, Rules, View, left_of, partner_of

from .advice import Advice
from .facts import Worth, in_tens
from .meld_table import meld_table
from .principles import Principle
from .reading import SUIT_CARDS
from .solver.encoding import encode_hand
from .tactics import strength
from .tactics.melding import meld_points

SPREAD = 28  # of a team's total around its estimate, as the scale of a logistic curve


def worths(cards: Sequence[Card], rules: Rules) -> list[Worth]:
    """The hand's worth under each trump, best first."""
    hand = encode_hand(cards)
    rated = []
    for suit, trumps in SUIT_CARDS.items():
        meld = meld_points(hand, meld_table(suit, rules))
        more_meld, more_tricks = strength.passing_gain(hand, trumps, rules.passing)
        partner = strength.PARTNER_MELD + more_meld
        tricks = strength.trick_points(hand, trumps) + more_tricks
        rated.append(
            (meld + partner + tricks, Worth(suit, meld, in_tens(partner), in_tens(tricks)))
        )
    return [worth for _, worth in sorted(rated, key=lambda each: -each[0])]


def rough_chance(worth: Worth, bid: int) -> float:
    return 1 / (1 + exp(min(50, (bid - worth.total) / SPREAD)))


def partner_leads(view: View) -> bool:
    highest = view.auction.highest
    return highest is not None and highest.seat == partner_of(view.seat)


def bid_by_principle(view: View, misjudged: int = 0) -> Advice:
    auction, worth = view.auction, worths(view.hand, view.rules)[0]
    rivals = not {left_of(view.seat), left_of(view.seat, 3)} <= auction.passed
    behind_partner = partner_leads(view)
    for bid in auction.bids[:1]:
        if strength.will_bid(worth.total + misjudged, bid, behind_partner, rivals):
            return Advice(str(bid), Principle.BID_WITHIN_REACH, (worth,))
    principle = Principle.PASS_TO_PARTNER if behind_partner else Principle.PASS_TOO_HIGH
    return Advice(PASS, principle, (worth,))


def trump_by_principle(view: View) -> Advice:
    best, *rest = worths(view.hand, view.rules)
    close = tuple(worth.trump.value for worth in rest if worth.total >= best.total)
    return Advice(best.trump.value, Principle.BEST_TRUMP, (best,), close)
