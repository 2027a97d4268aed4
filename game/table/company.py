"""What people do at a shared table besides playing: come and go, speak, and agree to an undo."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from game import presence
from game.models import Game, Seat

from . import flow


class Phrase(models.TextChoices):
    HELLO = "hello", _("Hello!")
    WELL_PLAYED = "well_played", _("Well played")
    ONE_MOMENT = "one_moment", _("One moment")
    THANKS = "thanks", _("Thank you")
    SORRY = "sorry", _("Oops, sorry")
    PLAY_ON = "play_on", _("Let’s play on")
    GOOD_GAME = "good_game", _("Good game")
    REFUSAL = "refusal", _("No undo")  # said by refusing one


ON_OFFER = [phrase for phrase in Phrase if phrase is not Phrase.REFUSAL]


def arrive(seat: Seat, polling: bool) -> None:
    """A page that polls by itself does not show that someone who was idle is back."""
    at, deal = presence.now(), seat.deal
    if seat.covered and (not polling or presence.is_away(seat.seen, at)):
        too_late = seat.meld_seen or bool(deal.tricks or deal.trick)
        seat.game.store(deal, [seat], covered=False, meld_seen=too_late, seen=at)
    elif at - seat.seen >= presence.NOTED_EVERY:
        seat.seen = at
        Seat.objects.filter(pk=seat.pk).update(seen=at)


def carry_on(game: Game) -> None:
    """Do whatever waited only for someone who has now answered, or gone."""
    if game.undoing and not yet_to_agree(game):
        flow.undo(game.seating[game.undoing[0]])
    elif flow.awaited(game) or game.over:
        return
    elif game.deal.turn is not None:
        flow.resume(game)
    elif game.players:
        flow.deal_next(game)


def yet_to_agree(game: Game) -> list[Seat]:
    return [seat for seat in game.players if game.undoing and seat.number not in game.undoing]


def coverable(seat: Seat, at: int) -> list[Seat]:
    """The others whom this seat may hand to the computer: away, or long waited for."""
    game = seat.game
    late = [*flow.awaited(game), *yet_to_agree(game)] if presence.is_idle(game.updated, at) else []
    others = [each for each in game.players if each != seat and (not game.over or game.undoing)]
    return [each for each in others if presence.is_away(each.seen, at) or each in late]


def cover(seat: Seat) -> None:
    game = seat.game
    undoing = [] if game.undoing[:1] == [seat.number] else game.undoing
    game.store(game.deal, [seat], about={"undoing": undoing}, covered=True)


def speak(seat: Seat, phrase: Phrase) -> None:
    seat.game.store(seat.deal, [seat], phrase=phrase.value, said=presence.now())


def agree_to_undo(seat: Seat) -> None:
    """The first to agree is the one who asks."""
    game = seat.game
    if seat.number not in game.undoing:
        game.store(game.deal, about={"undoing": [*game.undoing, seat.number]})


def refuse_undo(seat: Seat) -> None:
    """Or take back one's own request. A refusal is said, so that the others know whose it is."""
    game = seat.game
    speakers = [seat] * (game.undoing[0] != seat.number)
    game.store(
        game.deal, speakers, about={"undoing": []}, phrase=Phrase.REFUSAL.value, said=presence.now()
    )
