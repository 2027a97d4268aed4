"""Why an action is refused."""

from enum import StrEnum

from .tricks import Verdict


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
