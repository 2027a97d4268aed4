"""The rules' meld, put in a form that `tactics.melding` can add up quickly."""

from functools import lru_cache

from game.rules import MeldKind, Rules, Suit, find_meld, meld_patterns

from .solver.encoding import encode_hand
from .tactics.melding import meld_points


@lru_cache(maxsize=256)
def meld_table(trump: Suit, rules: Rules) -> tuple[int, ...]:
    """Each pattern adds what the engine pays for it beyond the smaller patterns inside it."""
    singles = {pattern.kind: pattern.cards for pattern in meld_patterns(trump)}
    run, (king, queen) = singles[MeldKind.RUN], singles[MeldKind.ROYAL_MARRIAGE]
    patterns = [pattern.cards * copies for pattern in meld_patterns(trump) for copies in (1, 2)]
    patterns += [(*run, king), (*run, queen), (*run, king, queen)]
    table: list[int] = []
    for cards in sorted(patterns, key=len):
        hand = encode_hand(cards)
        table += hand, find_meld(cards, trump, rules).total - meld_points(hand, table)
    return tuple(table)
