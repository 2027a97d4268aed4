"""What is wrong with a card, when something simple is."""

from enum import Enum, auto
from typing import NamedTuple

from game.rules import Card, View, card_points, left_of

from .card_play import above
from .facts import Above, Void
from .knowledge import void_of
from .reading import read, spot_of
from .solver.encoding import CARD_CODES
from .tactics.leading import trumped_by
from .tactics.masks import HIGH_CARDS, suit_of, topping
from .tactics.spot import LEFT, RIGHT


class FlawKind(Enum):
    MAY_BE_TRUMPED = auto()
    MAY_BE_CAPTURED = auto()
    FEEDS_OPPONENTS = auto()
    STARVES_PARTNER = auto()
    SPENDS_MORE = auto()


class Flaw(NamedTuple):
    kind: FlawKind
    fact: Void | Above | None = None


def find_flaw(view: View, card: Card, better: Card) -> Flaw | None:
    """A drawback that `card` has from this seat's view, beside the `better` card."""
    reading = read(view)
    spot = spot_of(view, reading, view.legal_cards)
    code = CARD_CODES[card]
    bit, suit = 1 << code, suit_of(code)
    more_points = card_points([card], view.rules) - card_points([better], view.rules)
    rivals = [(LEFT, RIGHT), (LEFT,), (LEFT,), ()][spot.place]  # the opponents still to play
    if not view.trick:
        for side in rivals:
            if bit & HIGH_CARDS & trumped_by(spot.may[side], spot.trumps):
                void = void_of(reading, left_of(view.seat, side + 1), card.suit)
                return Flaw(FlawKind.MAY_BE_TRUMPED, void)
    if not view.trick or bit & topping(spot.best, spot.trumps):
        for side in rivals:
            free_to_play_it = not view.trick or not spot.has[side] & suit_of(spot.led) & ~suit
            threat = above(card, spot.may[side])
            if bit & HIGH_CARDS and threat.higher and free_to_play_it:
                return Flaw(FlawKind.MAY_BE_CAPTURED, above(card, spot.out))
    elif spot.partner_winning and more_points < 0:
        return Flaw(FlawKind.STARVES_PARTNER)
    elif not spot.partner_winning and more_points > 0:
        return Flaw(FlawKind.FEEDS_OPPONENTS)
    if view.trick and card.suit == better.suit and card.rank > better.rank:
        return Flaw(FlawKind.SPENDS_MORE)
    return None
