"""What a seat can work out about the other hands, each fact with its cause."""

from game.rules import DECK, Suit, View, left_of, without

from .bitview import Reading, others, read
from .encoding import CARDS_BY_CODE, SUIT_CARDS, decode
from .facts import Cause, Ceiling, Holds, Knowledge, Void
from .masks import minus, suit_of
from .tactics.spot import locate


def deduce(view: View) -> Knowledge:
    """Leaves out a void or a ceiling that rules out no card still in play."""
    if view.trump is None:
        return Knowledge(without(DECK, view.hand))
    reading = read(view)
    has, _ = locate(
        reading.out, others(reading.shown, view.seat), others(reading.barred, view.seat)
    )
    known: list[Holds] = []
    voids: list[Void] = []
    ceilings: list[Ceiling] = []
    for steps, cards in enumerate(has, 1):
        seat = left_of(view.seat, steps)
        melded, shown = reading.melded[seat], reading.shown[seat]
        sources = (
            (melded, Cause.MELDED),
            (minus(shown, melded), Cause.PASSED),
            (cards & ~shown, Cause.COUNTED),
        )
        known += [Holds(seat, decode(hand), cause) for hand, cause in sources if hand]
        for suit, whole in SUIT_CARDS.items():
            if not reading.out & reading.barred[seat] & whole:
                continue
            if reading.barred[seat] & whole == whole:
                voids.append(void_of(reading, seat, suit))
            else:
                ceilings.append(_ceiling_of(reading, seat, whole))
    return Knowledge(decode(reading.out), tuple(known), tuple(voids), tuple(ceilings))


def void_of(reading: Reading, seat: int, suit: Suit) -> Void:
    """Why `seat`, who cannot hold `suit`, has none."""
    whole, trumps = SUIT_CARDS[suit], SUIT_CARDS[reading.trump]
    for clue in reading.clues:
        if clue.seat == seat and clue.barred & whole and suit_of(clue.card) != whole:
            if suit_of(clue.led) != whole:
                return Void(seat, suit, Cause.DID_NOT_TRUMP, clue.trick)
            cause = Cause.TRUMPED if suit_of(clue.card) == trumps else Cause.DISCARDED
            return Void(seat, suit, cause, clue.trick)
    return Void(seat, suit, Cause.COUNTED)


def holding_of(reading: Reading, seat: int, card: int) -> Holds:
    """Why `seat`, who must hold `card`, has it."""
    cause = Cause.PASSED if reading.shown[seat] >> card & 1 else Cause.COUNTED
    if reading.melded[seat] >> card & 1:
        cause = Cause.MELDED
    return Holds(seat, (CARDS_BY_CODE[card],), cause)


def _ceiling_of(reading: Reading, seat: int, suit: int) -> Ceiling:
    clue = next(
        each for each in reversed(reading.clues) if each.seat == seat and each.barred & suit
    )
    return Ceiling(seat, CARDS_BY_CODE[clue.best], clue.trick)
