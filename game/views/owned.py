"""Fetch a learner's own game or deal. For anyone else it does not exist."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from game.models import Game, PlayedDeal
from game.words.figures import figures_under
from pinochle_site.accounts.learners import current_learner
from pinochle_site.htmx import wants_part

Owned = TypeVar("Owned", Game, PlayedDeal)
P = ParamSpec("P")
_OWNER: dict[type[Model], str] = {Game: "learner_id", PlayedDeal: "game__learner_id"}


def owned(
    model: type[Owned],
) -> Callable[
    [Callable[Concatenate[HttpRequest, Owned, P], HttpResponse]], Callable[..., HttpResponse]
]:
    """Hand the view the object named by `pk`, with figures shown as its own rules allow."""

    def decorate(
        view: Callable[Concatenate[HttpRequest, Owned, P], HttpResponse],
    ) -> Callable[..., HttpResponse]:
        @wraps(view)
        def fetch(
            request: HttpRequest, pk: UUID, *args: P.args, **kwargs: P.kwargs
        ) -> HttpResponse:
            try:
                found = model.objects.get(pk=pk, **{_OWNER[model]: current_learner(request).pk})
            except model.DoesNotExist:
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
