"""A learner's games in an export, each as their seat had it. Reviews are worked out again."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.utils.translation import ngettext_lazy

from pinochle_site.accounts.merging import History, in_turns, match_up
from pinochle_site.accounts.models import Learner

from .coach import Level
from .models import DealRecord, Game, Help, Kind, PlayedDeal, Seat, seat_alone
from .rules import Phase, parse_deal

_ACTION = re.compile("[0-9A-Za-z ]{1,20}")
_OF_GAME = ("kind", "started", "updated", "over", "number", "day", "to_beat")
_OF_SEAT = ("help", "meld_asked", "meld_answer", "meld_seen", "hints", "refusals")
_OF_RECORD = ("advised", "illegal_tries", "meld_answer", "points_lost", "stood_in")


@dataclass
class DealEntry:
    number: int
    text: str
    finished: datetime
    advised: list[int]
    illegal_tries: int
    meld_answer: int | None
    points_lost: int | None
    stood_in: list[int] = field(default_factory=list)


@dataclass
class GameEntry:
    kind: Kind
    help: Help
    partner: Level | None  # with three players there is none
    opponents: Level
    started: datetime
    updated: datetime
    over: bool
    number: int
    text: str
    meld_asked: bool
    meld_answer: int | None
    meld_seen: bool
    hints: list[tuple[int, str]]
    refusals: list[int]
    played: list[DealEntry]
    seat: int = 0
    day: date | None = None
    to_beat: list[int] = field(default_factory=list)


def export_games(learner: Learner) -> list[GameEntry]:
    seats = _whole(Seat.held_by(learner).order_by("game__started"))
    return [_entry(seat) for seat in seats if _may_be_shown(seat)]


def check_game(entry: GameEntry) -> None:
    """Replay every deal. ValueError unless the table could have left the game in this state."""
    if not _could_stand(entry):
        raise ValueError("the game does not agree with its deal")
    finished = entry.number - (parse_deal(entry.text).phase is not Phase.DONE)
    numbers = [each.number for each in entry.played]
    if numbers != sorted(set(numbers)) or any(not 1 <= number <= finished for number in numbers):
        raise ValueError("the finished deals are misnumbered")
    if finished == entry.number and [each.text for each in entry.played[-1:]] != [entry.text]:
        raise ValueError("the last deal is missing")
    counts = [*entry.refusals, *(index for index, _ in entry.hints)]
    for played in entry.played:
        counts += [*played.advised, *played.stood_in, played.illegal_tries]
        if parse_deal(played.text).view(entry.seat).phase is not Phase.DONE:
            raise ValueError(f"deal {played.number} is not finished")
    if min(counts, default=0) < 0 or not all(_ACTION.fullmatch(each) for _, each in entry.hints):
        raise ValueError("the hints or the refusals are malformed")


def add_games(learner: Learner, entries: list[GameEntry]) -> list[str]:
    """Catch up with each game, or keep both versions. Returns what was added, in words.

    Ids are new, so nobody else's row can be hit.
    """
    moments, seats = {each.started for each in entries}, Seat.held_by(learner)
    kin = [pk for pk, started in seats.values_list("pk", "game__started") if started in moments]
    held = [seat for some in in_turns(kin) for seat in _whole(seats.filter(pk__in=some))]
    held = list(filter(_may_be_shown, held))
    new, continued, parted, deals = [], 0, 0, 0
    for match in match_up(entries, held, _history, lambda seat: _history(_entry(seat))):
        if match.held and match.ahead and (added := _catch_up(match.held, match.brought)) >= 0:
            continued, deals = continued + 1, deals + added
        elif match.ahead:
            new.append(match.brought)
            parted += match.parted or bool(match.held)
    for batch in in_turns(new, lambda each: 5 + 2 * len(each.played)):
        _create(learner, batch)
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


def _whole(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    records = DealRecord.objects.select_related("played").order_by("played__number")
    return seats.prefetch_related("game__seats", Prefetch("records", records))


def _values(source: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}


def _finished(seat: Seat) -> list[DealRecord]:
    """Without one that has ended since the game was read: the file must agree with itself."""
    game = seat.game
    return [
        record
        for record in seat.records.all()
        if record.played.number < game.number or record.played.notation == game.notation
    ]


def _may_be_shown(seat: Seat) -> bool:
    return not seat.game.invite or bool(_finished(seat))


def _entry(seat: Seat) -> GameEntry:
    game = seat.game
    played = [
        DealEntry(deal.number, deal.notation, deal.finished, **_values(record, _OF_RECORD))
        for record in _finished(seat)
        if (deal := record.played)
    ]
    values: dict[str, Any] = _values(game, _OF_GAME) | _values(seat, _OF_SEAT)
    values |= {"text": game.notation, "partner": None} | seat.levels
    if game.invite:  # up to its last score: the deal under way holds other people's cards
        values |= {"text": played[-1].text, "number": played[-1].number}
        values |= {"hints": [], "refusals": [], "meld_seen": True}
    return GameEntry(played=played, seat=seat.number, **values)


def _history(entry: GameEntry) -> History:
    """A game is known by the moment that it began."""
    events: list[Hashable] = [(entry.started, entry.seat)]
    texts = {each.number: each.text for each in entry.played} | {entry.number: entry.text}
    for number, text in texts.items():
        dealt, _, actions = text.rpartition("|")
        events += [(number, dealt), *filter(None, actions.split(","))]
    return tuple(events)


def _of_game(entry: GameEntry) -> dict[str, Any]:
    lead = Game(day=entry.day).lead_after(parse_deal(entry.text)) if entry.day else None
    return {"notation": entry.text, "lead": lead, **_values(entry, _OF_GAME)}


def _create(learner: Learner, entries: list[GameEntry]) -> None:
    seats = []
    for entry in entries:
        game = Game(**_of_game(entry))
        seats.append(seat_alone(game, entry.seat, learner, **_values(entry, _OF_SEAT)))
        seats[-1].set_levels(entry.partner or "", entry.opponents)
    with transaction.atomic():
        Game.objects.bulk_create(seat.game for seat in seats)
        Seat.objects.bulk_create(each for seat in seats for each in seat.game.seating)
        pairs = zip(seats, entries, strict=True)
        _create_deals([(seat, deal) for seat, entry in pairs for deal in entry.played])


def _create_deals(deals: list[tuple[Seat, DealEntry]]) -> None:
    records = [
        DealRecord(
            played=PlayedDeal(
                game=seat.game, number=deal.number, notation=deal.text, finished=deal.finished
            ),
            seat=seat,
            **_values(deal, _OF_RECORD),
        )
        for seat, deal in deals
    ]
    PlayedDeal.objects.bulk_create(record.played for record in records)
    DealRecord.objects.bulk_create(records)


@transaction.atomic
def _catch_up(seat: Seat, entry: GameEntry) -> int:
    """The number of finished deals added, or -1 if the game is shared or has moved on meanwhile."""
    game = seat.game
    unchanged = Game.objects.filter(pk=game.pk, step=game.step, invite=None)
    if not unchanged.update(step=game.step + 1, **_of_game(entry)):
        return -1
    Seat.objects.filter(pk=seat.pk).update(**_values(entry, _OF_SEAT))
    seat.set_levels(entry.partner or "", entry.opponents)
    Seat.objects.bulk_update(game.seating, ["level"])
    later = entry.played[len(seat.records.all()) :]
    _create_deals([(seat, deal) for deal in later])
    return len(later)


def _could_stand(entry: GameEntry) -> bool:
    view = (deal := parse_deal(entry.text)).view(entry.seat)
    if entry.number < 1 or entry.over != Game(kind=entry.kind).ends_with(deal):
        return False
    if bool(entry.day) != (entry.kind is Kind.DAILY) or (entry.day and entry.seat):
        return False
    if len(entry.to_beat) not in (0, len(view.variant.sides)):
        return False
    if view.phase is Phase.PLAY and not entry.meld_seen:
        return not view.tricks and not view.trick
    return True  # it may be the turn of an expert who is waiting for the simulation
