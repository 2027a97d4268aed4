"""The pieces of a deal that the table, the lessons, the quizzes and the tools all draw."""

from collections.abc import Iterable, Sequence
from typing import Any
from urllib.parse import urlencode

from django import template
from django.urls import reverse
from django.utils.translation import gettext as _

from game.rules import SEATS, Card, Cards, Meld, Settlement, View, seated
from game.table.scene import Scene, among
from game.words.play import tell_call
from game.words.said import Said, join
from game.words.scores import explain_bidders, explain_defenders
from game.words.seats import SEAT_LABELS, TEAM_LABELS

register = template.Library()


@register.inclusion_tag("game/parts/meld.html")
def meld(found: Meld, total: bool = True) -> dict[str, Any]:
    """Each combination drawn in cards, with the sum."""
    return {"meld": found, "total": total}


@register.inclusion_tag("game/parts/trick.html")
def trick(
    cards: Sequence[Card],
    leader: int | None = None,
    lit: Iterable[Card] = (),
    winner: int | None = None,
    names: Sequence[object] = SEAT_LABELS,
) -> dict[str, Any]:
    """Cards in the order played, under their players' names if the leader is given.

    `winner` is an index into the trick.
    """
    plays = [
        {"card": card, "name": None if leader is None else names[seat], "lit": is_lit}
        for (seat, card), is_lit in zip(seated(leader or 0, cards), among(cards, lit), strict=True)
    ]
    return {"plays": plays, "winner": winner}


@register.inclusion_tag("game/parts/settlement.html")
def settlement(sheet: Settlement, bidders: str = "", defenders: str = "") -> dict[str, Any]:
    """A deal's score and how it adds up. Team names are optional."""
    return {
        "sheet": sheet,
        "teams": [(bidders, _("Bidders")), (defenders, _("Defenders"))],
        "tallies": [sheet.bidders, sheet.defenders],
        "reasons": [explain_bidders(sheet), explain_defenders(sheet)],
    }


@register.inclusion_tag("game/parts/position.html")
def position(view: View, deciding: bool = True, lit: Cards = ()) -> dict[str, Any]:
    """A decision as the learner saw it. Inside a form, its buttons post the action as `move`."""
    return {
        "scene": Scene(view, deciding, shows_last_trick=False, lit_in_hand=lit, answer="move"),
        "calls": join(map(tell_call, view.auction.calls)),
    }


@register.inclusion_tag("game/parts/melds.html")
def melds(view: View) -> dict[str, Any]:
    """All four players' meld, the learner's team first."""
    return {
        "teams": [
            (
                TEAM_LABELS[team],
                total,
                [(SEAT_LABELS[seat], view.melds[seat]) for seat in SEATS[team::2]],
            )
            for team, total in enumerate(view.team_meld)
        ]
    }


@register.simple_tag
def lesson_url(said: Said, back: str = "") -> str:
    """The lesson behind an explanation. `back` is the path that it offers to return to."""
    url = reverse("lessons:lesson", args=[said.lesson])
    return f"{url}?{urlencode({'back': back})}" if back else url
