"""Solve one position, given as cards."""

from collections.abc import Sequence
from typing import NamedTuple

from game.rules import SCHOOL, SEATS, Card, Rules, Suit, legal_plays, seated, third_copy

from .encoding import CARD_CODES, encode_hand


class CardValues(NamedTuple):
    points: dict[Card, int] | None  # None when the budget ran out
    nodes: int


def solve(hands: Sequence[Sequence[Card]], trump: Suit, leader: int, rules: Rules = SCHOOL) -> int:
    """The trick points that the leader's team still takes when all play best, cards open."""
    _check(hands, trump, leader, (), rules)
    if not hands[leader]:
        return 0
    from .batch import solve_lead  # the first import compiles

    return solve_lead([encode_hand(hand) for hand in hands], trump, leader, rules)


def card_values(
    hands: Sequence[Sequence[Card]],
    trump: Suit,
    leader: int,
    trick: Sequence[Card] = (),
    rules: Rules = SCHOOL,
    budget: int | None = None,
) -> CardValues:
    """For each legal card of the seat to move, the trick points that its team then takes.

    The cards of `trick` have left their hands, and their points are still to be taken.
    """
    _check(hands, trump, leader, trick, rules)
    if not any(hands):
        return CardValues({}, 0)
    from .batch import solve_deals  # the first import compiles

    deal = [encode_hand(hand) for hand in hands]
    rows, nodes = solve_deals([deal], trump, leader, trick, rules, budget)
    if not len(rows):
        return CardValues(None, nodes)
    legal = legal_plays(hands[(leader + len(trick)) % 4], trick, trump, rules)
    return CardValues({card: int(rows[0, CARD_CODES[card]]) for card in legal}, nodes)


def _check(
    hands: Sequence[Sequence[Card]], trump: Suit, leader: int, trick: Sequence[Card], rules: Rules
) -> None:
    if len(hands) != len(SEATS):
        raise ValueError(f"a position has four hands, not {len(hands)}")
    if trump not in tuple(Suit):
        raise ValueError(f"trump cannot be {trump!r}: choose from S, H, D, C")
    if not isinstance(leader, int) or leader not in SEATS:
        raise ValueError(f"the leader is a seat from 0 to 3, not {leader!r}")
    if len(trick) >= len(SEATS):
        raise ValueError("a trick in progress has at most three cards")
    whole = [list(hand) for hand in hands]
    for seat, card in seated(leader, trick):
        whole[seat].append(card)
    cards = [card for hand in whole for card in hand]
    for card in cards:
        if not isinstance(card, Card):
            raise ValueError(f"{card!r} is not a card: read text with parse_cards first")
    if len(set(map(len, whole))) > 1:
        sizes = ", ".join(str(len(hand)) for hand in whole)
        raise ValueError(f"the hands are uneven: they began this trick with {sizes} cards")
    if extra := third_copy(cards):
        raise ValueError(f"there is a third {extra}: the deck has two of each card")
    for place, (seat, card) in enumerate(seated(leader, trick)):
        if card not in legal_plays(whole[seat], trick[:place], trump, rules):
            raise ValueError(f"seat {seat} was not allowed to play {card} to this trick")
