"""Cards as pictures. Each page carries the drawings once, and a card points at its own."""

from functools import cache

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from .rules import FACES, Card, Rank
from .words.cards import COLOURS, INDICES, card_name

# The top half of each layout. The drawing turns it over for the bottom half.
_SIDES = ((39, 27), (61, 27), (39, 56), (61, 56))
_PIPS = {Rank.NINE: _SIDES, Rank.TEN: (*_SIDES, (50, 42))}


def drawings() -> SafeString:
    return _drawings(get_language())


def picture(card: Card) -> SafeString:
    return _picture(card, get_language())


@cache
def _drawings(language: str) -> SafeString:
    faces = [
        {
            "suit": card.suit.name.lower(),
            "rank": card.rank.name.lower(),
            "colour": COLOURS[card.suit],
            "index": INDICES[card.rank],
            "pips": _PIPS.get(card.rank),
        }
        for card in FACES
    ]
    return SafeString(" ".join(render_to_string("game/deck.svg", {"faces": faces}).split()))


@cache
def _picture(card: Card, language: str) -> SafeString:
    return format_html(
        '<svg class="card" viewBox="0 0 100 140" role="img" aria-label="{}" data-card="{}">'
        '<use href="#face{}"/></svg>',
        card_name(card),
        str(card),
        FACES.index(card),
    )
