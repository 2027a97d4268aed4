"""Cards, suits and figures in templates."""

from collections.abc import Iterable, Sequence

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from game import deck
from game.rules import Card, Suit, write_cards
from game.table.scene import among
from game.words import cards as words
from game.words import figures
from game.words.meld import combination_name

register = template.Library()

register.simple_tag(deck.drawings, name="card_drawings")
register.simple_tag(deck.picture, name="card")
register.filter("chip", words.chip)
register.filter("card_name", words.card_name)
register.filter("codes", write_cards)
register.filter("points", figures.points)
register.filter("combination_name", combination_name)


@register.simple_tag
def cards(shown: Sequence[Card], style: str = "", lit: Iterable[Card] = ()) -> SafeString:
    """A row of cards. `style` may be "small", "fan" (overlapped) or "open" (spread across)."""
    marked = zip(shown, among(shown, lit), strict=True)
    pictures = format_html_join(
        "",
        '<span class="{}">{}</span>',
        (("lit" if is_lit else "", deck.picture(card)) for card, is_lit in marked),
    )
    return format_html('<span class="cards {}">{}</span>', style, pictures)


@register.filter
def suit(named: Suit) -> SafeString:
    """The suit's symbol, then its name."""
    return format_html(
        '<span class="chip {}" aria-hidden="true">{}</span>\xa0{}',
        words.COLOURS[named],
        words.SYMBOLS[named],
        words.SUIT_NAMES[named],
    )
