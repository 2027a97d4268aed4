"""The `steady` player: named principles, and nothing left to chance."""

from game.rules import CONCEDE, TRICK_POINTS, Phase, Suit, View

from .advice import Advice
from .bidding import bid_by_principle, trump_by_principle
from .card_play import card_by_principle
from .facts import Needs
from .passing import pass_by_principle
from .principles import Principle
from .reading import SUIT_CARDS
from .solver.encoding import encode_hand
from .tactics.strength import trick_points

HOPELESS = 30  # trick points short of the contract, by rule of thumb


def steady_advice(view: View) -> Advice:
    if view.phase is Phase.AUCTION:
        return bid_by_principle(view)
    if view.trump is None:
        return trump_by_principle(view)
    if view.phase is Phase.PASS:
        return pass_by_principle(view, view.trump)
    if view.may_concede and _hopeless(view, view.trump):
        return concession(view)
    return card_by_principle(view)


def concession(view: View) -> Advice:
    impossible = view.needed > TRICK_POINTS
    principle = Principle.CONCEDE_IMPOSSIBLE if impossible else Principle.CONCEDE_UNLIKELY
    return Advice(CONCEDE, principle, (Needs(view.needed),))


def _hopeless(view: View, trump: Suit) -> bool:
    expected = trick_points(encode_hand(view.hand), SUIT_CARDS[trump])
    return view.needed > min(TRICK_POINTS, expected + HOPELESS)
