"""Settle the terms that differ between French and English, from the rest of the text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from game.rules import Rank, Suit

from .faults import Fault, Unreadable
from .tokens import Token
from .vocabulary import LETTERS, Hint, Role, Term

_ENGLISH_CARD = re.compile(r"[kqjt]d|tc", re.IGNORECASE)
_SHORT_CARD = re.compile(r"(?:[akqjrdvt9]|10)[dt]", re.IGNORECASE)


@dataclass(frozen=True)
class Style:
    """How a text is written. The page's language decides only where the text does not."""

    hints: Hint
    french_page: bool

    @classmethod
    def of(cls, tokens: Sequence[Token], french_page: bool) -> "Style":
        hints = Hint.NONE
        for token in tokens:
            hints |= Hint.ENGLISH if _ENGLISH_CARD.fullmatch(token.word) else token.term.hint
        return cls(hints, french_page)

    @property
    def english(self) -> bool:
        if Hint.FRENCH in self.hints:
            return False
        return Hint.ENGLISH in self.hints or not self.french_page

    @property
    def french(self) -> bool:
        if Hint.ENGLISH in self.hints:
            return False
        return Hint.FRENCH in self.hints or self.french_page


def settle(tokens: Sequence[Token], style: Style, as_is_ace: bool) -> Iterator[Token]:
    """`as_is_ace` picks between French "as" and the ace of spades, where both could be meant."""
    for place, token in enumerate(tokens):
        before = tokens[place - 1] if place else None
        after = tokens[place + 1 : place + 3]
        if token.text == "as":
            yield from _as(token, after, style, as_is_ace)
        elif token.word in ("a", "A") and _is_article(token, after):
            yield replace(token, term=Term(Role.BREAK))
        elif token.role is Role.UNSETTLED:
            yield replace(token, term=_meaning(token, before, after, style))
        else:
            yield token


def _as(token: Token, after: Sequence[Token], style: Style, as_is_ace: bool) -> Iterator[Token]:
    if after and (after[0].role is Role.OF or _glued_suit(after[0])):
        ace = True
    elif style.english:
        ace = as_is_ace and token.word == "As" and Hint.ENGLISH not in style.hints
    else:
        ace = as_is_ace or (style.french and "AS" not in token.word)
    yield replace(token, term=LETTERS["a"])
    if not ace:
        yield replace(token, term=LETTERS["s"], text="s", joined=True)


def _glued_suit(token: Token) -> bool:
    return token.joined and (token.role is Role.SUIT or token.text == "c")


def _is_article(token: Token, after: Sequence[Token]) -> bool:
    """ "A queen of spades" is one card, "A K of spades" two, and "a 10 of spades" either."""
    if len(after) < 2:
        return False
    if after[0].text in ("pair", "double"):
        return True
    if after[0].role is not Role.RANK:
        return False
    if Hint.ENGLISH in after[0].term.hint:
        return True
    if after[1].text == "of" and (token.word == "a" or after[0].text.isdigit()):
        raise Unreadable(Fault.UNCLEAR_A, f"{token.word} {after[0].word}")
    return False


def _meaning(token: Token, before: Token | None, after: Sequence[Token], style: Style) -> Term:
    if token.text == "c":
        if not style.english:
            raise Unreadable(Fault.UNCLEAR_C, token.word)
        return Term(Role.SUIT, suit=Suit.CLUBS)
    if token.text == "dix":
        # To an English-speaking player, the dix is the nine of trump.
        if not style.french and not (after and Hint.FRENCH in after[0].term.hint):
            raise Unreadable(Fault.UNCLEAR_DIX, token.word)
        return LETTERS["10"]
    if token.text == "d":
        rank, suit, fault = Rank.QUEEN, Suit.DIAMONDS, Fault.UNCLEAR_D
    else:
        rank, suit, fault = Rank.TEN, Suit.CLUBS, Fault.UNCLEAR_T
    is_suit = _is_suit(token, before, after[0] if after else None, style)
    if is_suit is None:
        raise Unreadable(fault, token.word)
    return Term(Role.SUIT, suit=suit) if is_suit else Term(Role.RANK, rank)


def _is_suit(token: Token, before: Token | None, after: Token | None, style: Style) -> bool | None:
    """D is diamonds or dame, and T is trèfle or ten. None when the text does not tell."""
    if (after and after.role is Role.COLON) or (before and before.role is Role.OF):
        return True
    if after and after.role is Role.OF:
        return False
    if _ENGLISH_CARD.fullmatch(token.word):
        return token.text == "d"
    named_suits = Hint.NAMED_SUITS in style.hints
    ends_card = token.joined and bool(_SHORT_CARD.fullmatch(token.word))
    english_ranks = Hint.ENGLISH_RANKS in style.hints and Hint.FRENCH not in style.hints
    if token.text == "t":
        may_be_suit = style.french and (ends_card or not (english_ranks and named_suits))
    else:
        strict = ends_card and not named_suits and Hint.FRENCH not in style.hints
        may_be_suit = style.english or english_ranks or strict
    if not may_be_suit or ends_card or not named_suits:
        return may_be_suit
    # The other suits are spelt out, so this letter is a rank only if one of them claims it.
    if (after and after.role is Role.SUIT) or (before and before.role is Role.SUIT):
        return False
    return None
