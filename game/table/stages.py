"""Where a game stands. The table pauses for meld and for the score, where the rules do not."""

from enum import StrEnum

from game.models import Game, Help
from game.rules import Phase


class Stage(StrEnum):
    AUCTION = "auction"
    TRUMP = "trump"
    PASS = "pass"
    MELD = "meld"
    PLAY = "play"
    SCORE = "score"
    OVER = "over"


DECISIONS = (Stage.AUCTION, Stage.TRUMP, Stage.PASS, Stage.PLAY)


def stage_of(game: Game) -> Stage:
    phase = game.deal.phase
    if phase is Phase.DONE:
        return Stage.OVER if game.over else Stage.SCORE
    if phase is Phase.PLAY and not game.meld_seen:
        return Stage.MELD
    return Stage(phase)


def is_counting(game: Game) -> bool:
    """With less help, the learner counts their own meld before the table does."""
    return stage_of(game) is Stage.MELD and game.help != Help.GUIDED and not game.meld_asked
