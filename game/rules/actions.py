"""What a player can do, and why it may be refused. `str(action)` is the stored notation."""

import re
from dataclasses import dataclass
from enum import StrEnum

from .cards import FACES, Card, Cards, Suit, parse_cards, sort_cards, write_cards
from .tricks import Verdict

PASS = "pass"
CONCEDE = "concede"


class Phase(StrEnum):
    AUCTION = "auction"
    TRUMP = "trump"
    PASS = "pass"
    PLAY = "play"
    DONE = "done"


@dataclass(frozen=True)
class Bid:
    amount: int | None  # None is a pass

    def __str__(self) -> str:
        return PASS if self.amount is None else str(self.amount)


@dataclass(frozen=True)
class NameTrump:
    suit: Suit

    def __str__(self) -> str:
        return str(self.suit)


@dataclass(frozen=True)
class Give:
    cards: Cards

    def __str__(self) -> str:
        return write_cards(sort_cards(self.cards))


@dataclass(frozen=True)
class Play:
    card: Card

    def __str__(self) -> str:
        return str(self.card)


@dataclass(frozen=True)
class Concede:
    def __str__(self) -> str:
        return CONCEDE


Action = Bid | NameTrump | Give | Play | Concede


class Refusal(StrEnum):
    NOT_YOUR_TURN = "not_your_turn"
    DEAL_OVER = "deal_over"
    NOT_A_BID = "not_a_bid"
    BID_TOO_LOW = "bid_too_low"
    BID_TOO_HIGH = "bid_too_high"
    BID_NOT_TENS = "bid_not_tens"
    NOT_A_SUIT = "not_a_suit"
    NOT_A_CARD = "not_a_card"
    WRONG_PASS_COUNT = "wrong_pass_count"
    PASS_NOT_IN_HAND = "pass_not_in_hand"
    CANNOT_CONCEDE = "cannot_concede"
    ILLEGAL_CARD = "illegal_card"


class IllegalMove(ValueError):
    """An action that the rules refuse. An illegal card comes with its verdict."""

    def __init__(self, reason: Refusal, verdict: Verdict | None = None) -> None:
        super().__init__(reason, verdict)
        self.reason = reason
        self.verdict = verdict

    def __str__(self) -> str:
        return f"{self.verdict.card}: {self.verdict.reason}" if self.verdict else str(self.reason)


def parse_bid(text: str) -> Bid:
    if text != PASS and not re.fullmatch(r"0|[1-9][0-9]{0,17}", text):
        raise IllegalMove(Refusal.NOT_A_BID)
    return Bid(None if text == PASS else int(text))


def parse_trump(text: str) -> NameTrump:
    try:
        return NameTrump(Suit(text))
    except ValueError:
        raise IllegalMove(Refusal.NOT_A_SUIT) from None


def parse_give(text: str) -> Give:
    try:
        return Give(sort_cards(parse_cards(text)))
    except ValueError:
        raise IllegalMove(Refusal.NOT_A_CARD) from None


def parse_play(text: str) -> Play:
    if text.strip() not in _PLAYS:
        raise IllegalMove(Refusal.NOT_A_CARD)
    return _PLAYS[text.strip()]


_PLAYS = {str(card): Play(card) for card in FACES}
