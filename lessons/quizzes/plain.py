"""Questions and plans as plain JSON values, led by their dataclasses' annotations."""

from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from game.rules import Card, Cards, Rules, parse_card, parse_cards, parse_rules, write_cards

LONGEST = 60  # items in a list; an imported auction is replayed call by call
_READERS: dict[object, Any] = {Card: parse_card, Cards: parse_cards, Rules: parse_rules}


def to_plain(value: Any) -> Any:
    if isinstance(value, Card | Rules | Enum):
        return str(value)
    if is_dataclass(value):
        return {field.name: to_plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple):
        cards = bool(value) and isinstance(value[0], Card)
        return write_cards(value) if cards else [to_plain(each) for each in value]
    return value


def from_plain(kind: Any, value: object) -> Any:
    """Read what `to_plain` wrote as a `kind`; ValueError if it is anything else."""
    if get_origin(kind) is UnionType:
        return None if value is None else from_plain(get_args(kind)[0], value)
    if kind in _READERS:
        if isinstance(value, str) or value == []:
            return _READERS[kind](value or "")
    elif get_origin(kind) is tuple:
        if isinstance(value, list) and len(value) <= LONGEST:
            kinds = get_args(kind)
            kinds = kinds[:1] * len(value) if kinds[-1] is Ellipsis else kinds
            return tuple(from_plain(*pair) for pair in zip(kinds, value, strict=True))
    elif kind in (int, bool, str):
        if type(value) is kind and str(value).isprintable():
            return value
    elif issubclass(kind, Enum):
        return kind(value)
    elif isinstance(value, dict) and value.keys() == (kinds_by_name := _fields(kind)).keys():
        return kind(**{name: from_plain(kinds_by_name[name], value[name]) for name in value})
    raise ValueError(f"expected {kind}")


@cache
def _fields(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind)}
