"""Advice at each level. `steady` follows named principles, and `beginner` adds slips."""

from collections import Counter
from collections.abc import Callable
from random import Random

from game.rules import CONCEDE, TRICK_POINTS, Card, Phase, Rank, Suit, View, write_cards

from .advice import Advice, Level
from .bidding import bid_by_principle, trump_by_principle
from .card_play import card_by_principle, concession
from .encoding import SUIT_CARDS, encode_hand
from .expert import expert_advice, is_forced, sound_actions
from .passing import pass_by_principle
from .principles import Principle
from .ranking import Ranking
from .tactics.strength import trick_points
from .warming import is_ready, simulate, simulate_now


def advise(view: View, level: Level | str = Level.STEADY, seed: int = 0) -> Advice:
    """The same view, level and seed always give the same advice. `expert` waits to be compiled."""
    return _advise(view, Level(level), seed, simulate)


def advise_now(view: View, level: Level | str = Level.EXPERT, seed: int = 0) -> Advice:
    """As `advise`, but from principles alone while the simulation is not ready or is busy."""
    return _advise(view, Level(level), seed, simulate_now)


def near_best(view: View, seed: int = 0) -> tuple[str, ...]:
    """The cards, trumps or calls that do about as well as any, best first; none until ready."""
    check_turn(view)
    ranking = simulate(view, seed) if is_ready() else None
    return (
        tuple(each for each in sound_actions(view, ranking) if each != CONCEDE) if ranking else ()
    )


def check_turn(view: View) -> None:
    if view.turn != view.seat:
        raise ValueError("there is no advice for a seat that is not to move")


def _advise(
    view: View, level: Level, seed: int, weigh: Callable[[View, int], Ranking | None]
) -> Advice:
    check_turn(view)
    if level is Level.BEGINNER:
        return beginner_advice(view, seed)
    worth_weighing = level is Level.EXPERT and view.phase is not Phase.PASS and not is_forced(view)
    if worth_weighing and (ranking := weigh(view, seed)):
        return expert_advice(view, ranking)
    return steady_advice(view)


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


def _hopeless(view: View, trump: Suit) -> bool:
    expected = trick_points(encode_hand(view.hand), SUIT_CARDS[trump])
    return view.needed > min(TRICK_POINTS, expected + HOPELESS)


SLIP_RATE = 0.4
MISJUDGEMENTS = (-40, -30, -30, 0, 0, 20)  # most often, the partner's meld is forgotten


def beginner_advice(view: View, seed: int) -> Advice:
    # Seeded by the hand, so that one opinion of it lasts the whole auction.
    random = Random(f"{seed} {write_cards(view.hand)}")
    sound = steady_advice(view)
    if view.phase is Phase.AUCTION:
        action = bid_by_principle(view, random.choice(MISJUDGEMENTS)).action
    elif random.random() >= SLIP_RATE:
        return sound
    elif view.phase is Phase.TRUMP:
        action = Counter(card.suit for card in view.hand).most_common(1)[0][0].value
    elif view.phase is Phase.PASS:
        worst_first = sorted(view.hand, key=lambda card: (card.suit == view.trump, card.rank))
        action = write_cards(worst_first[: view.rules.passing])
    else:
        action = str(_careless_card(view, random))
    return sound if action == sound.action else Advice(action, Principle.SLIP)


def _careless_card(view: View, random: Random) -> Card:
    """Hoard the good cards, reach for the biggest, or think the ten a small card."""
    by_rank = sorted(view.legal_cards, key=lambda card: card.rank)
    tens = [card for card in by_rank if card.rank is Rank.TEN]
    return random.choice([by_rank[0], by_rank[0], by_rank[-1], *tens[:1]])
