"""From a typed text to its cards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

from game.rules import COPIES, Card, Cards

from .counts import count_copies, refuse_other_ranks
from .faults import Fault, Unreadable
from .groups import group_by_suit
from .meanings import Style, settle
from .tokens import Token, tokenize

MAXIMUM_LENGTH = 2000


def read_cards(text: str, language: str, beside: str = "", taken: Iterable[Card] = ()) -> Cards:
    """The cards in the order typed, or Unreadable.

    `beside` is other text from the same person, which shows what they mean by a letter.
    `taken` are cards known to be elsewhere: they count towards the two copies.
    """
    if len(text) > MAXIMUM_LENGTH:
        raise Unreadable(Fault.TOO_LONG)
    tokens = tokenize(text)
    context: list[Token] = []
    with suppress(Unreadable):
        context = tokenize(beside[:MAXIMUM_LENGTH])
    style = Style.of(tokens + context, french_page=language == "fr")
    seen = Counter(taken)
    cards: list[Card] = []
    for card, copies, word in _only_reading(tokens, style):
        seen[card] += copies
        if seen[card] > COPIES:
            raise Unreadable(Fault.THIRD_COPY, word)
        cards += [card] * copies
    return tuple(cards)


def _only_reading(tokens: Sequence[Token], style: Style) -> list[tuple[Card, int, str]]:
    """Try "as" both as the French ace and as the ace of spades."""
    readings, refusals = [], []
    for as_is_ace in (False, True):
        try:
            readings.append(_reading(list(settle(tokens, style, as_is_ace))))
        except Unreadable as refusal:
            refusals.append(refusal)
    if not readings:
        raise refusals[0]
    if [each[:2] for each in readings[0]] != [each[:2] for each in readings[-1]]:
        raise Unreadable(Fault.UNCLEAR_AS, next(each.word for each in tokens if each.text == "as"))
    return readings[0]


def _reading(tokens: Sequence[Token]) -> list[tuple[Card, int, str]]:
    """Each card with its number of copies and the words that named it."""
    refuse_other_ranks(tokens)
    groups = group_by_suit(tokens)
    copies = count_copies(tokens, groups)
    found = []
    for group in groups:
        for place in group.ranks:
            rank, suit = tokens[place].term.rank, tokens[group.suit_place].term.suit
            assert rank is not None
            assert suit is not None
            first, last = sorted((place, group.suit_place))
            named = tokens[first : last + 1] if len(group.ranks) == 1 else [tokens[place]]
            words = " ".join(dict.fromkeys(token.word for token in named))
            found.append((Card(rank, suit), copies[place], words))
    return found
