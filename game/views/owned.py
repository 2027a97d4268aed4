"""Fetch the visitor's own seat at a game, or in a deal. For anyone else neither exists."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from game.models import DealRecord, Seat
from game.words.figures import figures_under
from pinochle_site.accounts.learners import current_learner
from pinochle_site.accounts.models import Learner
from pinochle_site.htmx import wants_part

Owned = TypeVar("Owned", Seat, DealRecord)
P = ParamSpec("P")


def seat_at(game_id: UUID, learner: Learner) -> Seat | None:
    """One query brings the game and all its seats."""
    seats = list(Seat.objects.filter(game=game_id).select_related("game"))
    own = next((seat for seat in seats if learner.pk and seat.learner_id == learner.pk), None)
    if own:
        own.learner, own.game.seating = learner, seats
        for seat in seats:
            seat.game = own.game
    return own


def record_in(played_id: UUID, learner: Learner) -> DealRecord | None:
    records = DealRecord.objects.filter(played=played_id).select_related("played__game", "seat")
    return records.filter(seat__learner=learner).first() if learner.pk else None


def owned(
    find: Callable[[UUID, Learner], Owned | None],
) -> Callable[
    [Callable[Concatenate[HttpRequest, Owned, P], HttpResponse]], Callable[..., HttpResponse]
]:
    """Hand the view what `find` gives for `pk`, with figures shown as its own rules allow."""

    def decorate(
        view: Callable[Concatenate[HttpRequest, Owned, P], HttpResponse],
    ) -> Callable[..., HttpResponse]:
        @wraps(view)
        def fetch(
            request: HttpRequest, pk: UUID, *args: P.args, **kwargs: P.kwargs
        ) -> HttpResponse:
            if not (found := find(pk, current_learner(request))):
                return _not_found(request)
            with figures_under(found.deal.rules):
                return view(request, found, *args, **kwargs)

        return fetch

    return decorate


def _not_found(request: HttpRequest) -> HttpResponse:
    """The same whether or not it exists. Often the login has simply expired."""
    if wants_part(request) and not request.user.is_authenticated:
        messages.info(request, _("You are no longer logged in. Log in to go on with your game."))
        return redirect_to_login(request.path)
    return render(request, "game/not_found.html", status=404)
