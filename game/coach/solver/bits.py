"""The rules of a trick on bit masks, for compiled code. Tests hold them to `game.rules`.

Cards, suits and hands are those of `encoding`.
"""

from collections.abc import Callable
from typing import Any, cast

from numba import boolean, int64
from numba.extending import intrinsic

from .compiling import inlined
from .encoding import ALL_CARDS, CODES, NO_CARD, ONE_SUIT


def _instruction(emit: Callable[[Any, Any, Any], Any]) -> Callable[[int], int]:
    """One processor instruction on a 64-bit integer. Only compiled code can call it."""

    def typer(typing_context: Any, bits: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return emit(builder, arguments[0], context.get_constant(boolean, True))

        return int64(int64), generate

    return cast(Callable[[int], int], intrinsic(typer))


count = _instruction(lambda builder, bits, _: builder.ctpop(bits))
# These two need a set with at least one card in it.
lowest = _instruction(lambda builder, bits, not_empty: builder.cttz(bits, not_empty))
highest = _instruction(
    lambda builder, bits, not_empty: builder.xor(builder.ctlz(bits, not_empty), bits.type(63))
)


@inlined
def suit_cards(suit: int) -> int:
    return ONE_SUIT << 8 * suit


@inlined
def with_card(hand: int, card: int) -> int:
    bit = 1 << card
    return hand | bit | (hand & bit) << CODES


@inlined
def cards_topping(best: int, trump: int) -> int:
    """The set of cards that would take the trick from `best`."""
    higher = suit_cards(best >> 3) & -2 << best
    return higher if best >> 3 == trump else higher | suit_cards(trump)


@inlined
def tops(card: int, best: int, trump: int) -> bool:
    return cards_topping(best, trump) >> card & 1 != 0


@inlined
def replies(hand: int, led_cards: int, trumps: int, to_beat: int) -> int:
    """Follow, or else trump, or else discard; with one of `to_beat` if that leaves any."""
    cards = hand & led_cards
    cards = cards if cards else hand & trumps
    cards = cards if cards else hand & ALL_CARDS
    return cards & to_beat if cards & to_beat else cards


@inlined
def legal_cards(hand: int, led: int, best: int, trump: int, always_beat: bool) -> int:
    """The set of cards that may be played after the card `led`, which is NO_CARD for a lead.

    `always_beat` is the house rule `must_beat == "always"`.
    """
    if led == NO_CARD:
        return hand & ALL_CARDS
    trumps = suit_cards(trump)
    to_beat = cards_topping(best, trump) & (ALL_CARDS if always_beat else trumps)
    return replies(hand, suit_cards(led >> 3), trumps, to_beat)
