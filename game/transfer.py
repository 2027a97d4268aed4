"""A learner's games in an export. Reviews are left out: each is worked out again from its deal."""

import re
from typing import Any, NamedTuple

from pinochle_site.accounts.models import Learner
from pinochle_site.accounts.rows import read_row, write_row

from .models import Game, Kind, PlayedDeal
from .rules import Phase
from .words.seats import LEARNER

GAME_FIELDS = (
    *("kind", "help", "partner", "opponents", "started", "updated", "over", "number", "text"),
    *("meld_asked", "meld_answer", "meld_seen", "hints", "refusals"),
)
DEAL_FIELDS = (
    *("number", "text", "finished", "advised", "illegal_tries", "meld_answer", "points_lost"),
)
_ACTION = re.compile("[0-9A-Za-z ]{1,20}")


class ReadGame(NamedTuple):
    game: Game
    played: list[PlayedDeal]


def export_games(learner: Learner) -> list[dict[str, Any]]:
    games = Game.objects.filter(learner_id=learner.pk).order_by("started")
    return [
        write_row(game, GAME_FIELDS)
        | {"played": [write_row(played, DEAL_FIELDS) for played in _finished_deals(game)]}
        for game in games.prefetch_related("played")
    ]


def read_game(data: Any) -> ReadGame:
    """Replay every deal. ValueError unless the table could have left the game in this state."""
    game = read_row(Game, data, GAME_FIELDS)
    if not isinstance(data.get("played"), list):
        raise ValueError("the finished deals are missing")
    played = [_read_deal(each, game) for each in data["played"]]
    if not _could_stand(game):
        raise ValueError("the game does not agree with its deal")
    finished = game.number - (game.deal.phase is not Phase.DONE)
    numbers = [each.number for each in played]
    if numbers != sorted(set(numbers)) or any(not 1 <= number <= finished for number in numbers):
        raise ValueError("the finished deals are misnumbered")
    if finished == game.number and [each.text for each in played[-1:]] != [game.text]:
        raise ValueError("the last deal is missing")
    if not (_are_indexes(game.refusals) and all(map(_is_hint, game.hints))):
        raise ValueError("the hints or the refusals are malformed")
    # A replayed deal is many times the size of its text, and a file may hold thousands.
    for row in (game, *played):
        del vars(row)["deal"]
    return ReadGame(game, played)


def add_games(learner: Learner, games: list[ReadGame]) -> int:
    """Ids are new, so nobody else's row can be hit. A game is known by the moment that it began."""
    known = set(learner.games.values_list("started", flat=True))
    new = [each for each in games if each.game.started not in known]
    for each in new:
        each.game.learner = learner
    Game.objects.bulk_create([each.game for each in new], batch_size=500)
    PlayedDeal.objects.bulk_create([deal for each in new for deal in each.played], batch_size=500)
    return len(new)


def _finished_deals(game: Game) -> list[PlayedDeal]:
    """Without one that has ended since the game was read: the file must agree with itself."""
    return [
        each for each in game.played.all() if each.number < game.number or each.text == game.text
    ]


def _read_deal(data: object, game: Game) -> PlayedDeal:
    played = read_row(PlayedDeal, data, DEAL_FIELDS)
    if played.deal.phase is not Phase.DONE or not _are_indexes(played.advised):
        raise ValueError(f"deal {played.number} is malformed")
    played.game = game
    return played


def _could_stand(game: Game) -> bool:
    deal = game.deal
    done = deal.phase is Phase.DONE
    if game.number < 1 or game.over != (
        done and (game.kind != Kind.GAME or deal.winner is not None)
    ):
        return False
    if deal.phase is Phase.PLAY and not game.meld_seen:
        return not deal.tricks and not deal.trick
    return done or deal.turn == LEARNER


def _are_indexes(values: list[object]) -> bool:
    return all(type(value) is int and 0 <= value < 10_000 for value in values)


def _is_hint(hint: object) -> bool:
    match hint:
        case [index, str(action)]:
            return _are_indexes([index]) and bool(_ACTION.fullmatch(action))
    return False
