"""A learner's games in an export. Reviews are left out: each is worked out again from its deal."""

import re
from collections.abc import Hashable
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import ngettext_lazy

from pinochle_site.accounts.merging import ROWS_A_TURN, History, in_turns, match_up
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


def add_games(learner: Learner, games: list[ReadGame]) -> list[str]:
    """Catch up with each game, or keep both versions. Returns what was added, in words.

    Ids are new, so nobody else's row can be hit.
    """
    moments = {each.game.started for each in games}
    kin = [pk for pk, started in learner.games.values_list("pk", "started") if started in moments]
    held = [
        ReadGame(game, _finished_deals(game))
        for start in range(0, len(kin), ROWS_A_TURN)
        for game in Game.objects.filter(pk__in=kin[start : start + ROWS_A_TURN]).prefetch_related(
            "played"
        )
    ]
    new, continued, parted, deals = [], 0, 0, 0
    for match in match_up(games, held, _history):
        if match.held and match.ahead and _catch_up(match.held, match.brought):
            continued += 1
            deals += len(match.brought.played) - len(match.held.played)
        elif match.ahead:
            match.brought.game.learner = learner
            new.append(match.brought)
            parted += match.parted or bool(match.held)
    for batch in in_turns(new, lambda each: 1 + len(each.played)):
        with transaction.atomic():
            Game.objects.bulk_create([each.game for each in batch])
            PlayedDeal.objects.bulk_create([deal for each in batch for deal in each.played])
    sentences = (
        (len(new) - parted, ngettext_lazy("%(n)s game", "%(n)s games", "n")),
        (continued, ngettext_lazy("later moves in %(n)s game", "later moves in %(n)s games", "n")),
        (deals, ngettext_lazy("%(n)s finished deal", "%(n)s finished deals", "n")),
        (
            parted,
            ngettext_lazy(
                "a second version of %(n)s game that went another way there",
                "a second version of %(n)s games that went another way there",
                "n",
            ),
        ),
    )
    return [sentence % {"n": count} for count, sentence in sentences if count]


def _history(read: ReadGame) -> History:
    """A game is known by the moment that it began."""
    events: list[Hashable] = [read.game.started]
    texts = {each.number: each.text for each in read.played} | {read.game.number: read.game.text}
    for number, text in texts.items():
        dealt, _, actions = text.rpartition("|")
        events += [(number, dealt), *filter(None, actions.split(","))]
    return tuple(events)


@transaction.atomic
def _catch_up(held: ReadGame, brought: ReadGame) -> bool:
    """False if the game held has been played on meanwhile."""
    game = held.game
    fields = {name: getattr(brought.game, name) for name in GAME_FIELDS}
    if not Game.objects.filter(pk=game.pk, step=game.step).update(step=game.step + 1, **fields):
        return False
    later = brought.played[len(held.played) :]
    for played in later:
        played.game = game
    PlayedDeal.objects.bulk_create(later)
    return True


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
