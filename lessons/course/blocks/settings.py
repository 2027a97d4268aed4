"""How each `name: value` line at the top of a block is read."""

from collections.abc import Callable, Collection

from game.coach.themes import Theme
from game.rules import (
    CHOICES,
    PASS,
    Cards,
    Suit,
    parse_card,
    parse_cards,
    parse_rules,
    third_copy,
)

from ...quizzes.kinds import quiz_kinds
from ..figures import Figure, parse_figure
from ..source import unknown

SEAT_NAMES = ("you", "west", "partner", "east")
SIDES = ("bidders", "defenders")
TENS = "tens"  # the display that divides every figure by ten


def _cards(text: str) -> Cards:
    cards = parse_cards(text)
    check_deck(cards)
    return cards


def check_deck(cards: Cards) -> None:
    if extra := third_copy(cards):
        raise ValueError(f"there is a third {extra}: the deck has two of each card")


def _one_of(kind: str, text: str, known: Collection[str]) -> str:
    if text not in known:
        raise unknown(kind, text, known)
    return text


def _suit(text: str) -> Suit:
    return Suit(_one_of("suit", text, [suit.value for suit in Suit]))


def _seat(text: str) -> int:
    return SEAT_NAMES.index(_one_of("seat", text, SEAT_NAMES))


def _house_rule(text: str) -> str:
    return _one_of("house rule", text, [*CHOICES, TENS])


def _pair(text: str) -> tuple[Figure, Figure]:
    if text.count(",") != 1:
        raise ValueError("give two figures, the bidders' first, with a comma between them")
    bidders, defenders = map(parse_figure, text.split(","))
    return bidders, defenders


def _calls(text: str) -> tuple[Figure | None, ...]:
    return tuple(None if call.strip() == PASS else parse_figure(call) for call in text.split(","))


def _yes(text: str) -> bool:
    return _one_of("answer", text, ["yes", "no"]) == "yes"


READERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(["cards", "hand", "trick", "among", "west", "partner", "east"], _cards),
    **dict.fromkeys(["advice", "mistake"], parse_card),
    **dict.fromkeys(["dealer", "bidder"], _seat),
    **dict.fromkeys(["when", "unless", "rule"], _house_rule),
    **dict.fromkeys(["bid", "points", "tricks", "answer"], parse_figure),
    **dict.fromkeys(["meld", "before"], _pair),
    **dict.fromkeys(["last", "hidden"], _yes),
    "trump": _suit,
    "calls": _calls,
    "suppose": parse_rules,
    "team": lambda text: SIDES.index(_one_of("team", text, SIDES)),
    "quiz": lambda text: _one_of("quiz", text, quiz_kinds()),
    "puzzles": lambda text: _one_of("theme", text, [theme.value for theme in Theme]),
}
