"""The meld counter."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.coach import value_hand
from game.rules import HAND_SIZE, Cards, Rules, Suit, find_meld, sort_cards
from pinochle_site.limits import too_many, within_limit

from ..forms import HandForm
from ..house import follows_own_rules, own_house, own_mark


@require_safe
@follows_own_rules
def meld(request: HttpRequest) -> HttpResponse:
    own = own_house(request)
    form = HandForm(request.GET, own)
    context: dict[str, Any] = {"form": form, "own": own, "suits": list(Suit)}
    context["own_mark"] = own_mark(request)
    if form.is_valid():
        hand, rules, trump = sort_cards(form.cards), form.house.rules, form.cleaned_data["trump"]
        melds = [(suit, find_meld(hand, suit, rules)) for suit in Suit]
        melds.sort(key=lambda each: (each[0] != trump, -each[1].total))
        context |= {"hand": hand, "trump": trump, "melds": melds}
        if len(hand) == HAND_SIZE:
            if not within_limit(request, "odds"):
                return too_many(request)
            context |= _odds(hand, rules)
    with form.house.figures():
        return render(request, "game/tools/meld.html", context)


def _odds(hand: Cards, rules: Rules) -> dict[str, Any]:
    value = value_hand(hand, rules)
    return {
        "value": value,
        "close": [suit for suit in value.near_best if suit != value.trump],
        # An estimate deserves no finer step than five in a hundred, and is never a certainty.
        "chance": min(95, max(5, 5 * round(value.chance * 20))),
    }
