"""A review as JSON, to be stored once and read by later versions."""

import json
from dataclasses import fields, is_dataclass
from enum import Enum
from types import NoneType, UnionType
from typing import Any, cast, get_args, get_origin, get_type_hints

from game.rules import Card, parse_card

from .review import Review

FORMAT = 1
LARGEST = 10**6


def write_review(review: Review) -> str:
    return json.dumps({"format": FORMAT, "review": _plain(review)}, separators=(",", ":"))


def parse_review(text: str) -> Review:
    """ValueError on anything that `write_review` could not have written."""
    try:
        data = json.loads(text)
        if data["format"] != FORMAT:
            raise ValueError("unknown format")
        return cast(Review, _typed(data["review"], Review))
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise ValueError(f"not a review in format {FORMAT}") from error


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        parts = {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
        return {"is": type(value).__name__, **parts}
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, Enum):
        return value.name
    return list(map(_plain, value)) if isinstance(value, tuple) else value


def _typed(data: Any, kind: Any) -> Any:
    """Rebuild a value as its annotation describes it."""
    if isinstance(kind, UnionType):
        members = {member.__name__: member for member in get_args(kind)}
        if NoneType in members.values():
            return None if data is None else _typed(data, get_args(kind)[0])
        return _typed(data, members[data["is"]])
    if get_origin(kind) is tuple:
        return tuple(_typed(each, get_args(kind)[0]) for each in _exactly(data, list))
    if kind is Card:
        return parse_card(_exactly(data, str))
    if issubclass(kind, Enum):
        return kind[_exactly(data, str)]
    if hints := get_type_hints(kind):
        given = hints.keys() & _exactly(data, dict).keys()  # a field with a default may be absent
        return kind(**{name: _typed(data[name], hints[name]) for name in given})
    return _exactly(data, kind)


def _exactly(data: Any, kind: type) -> Any:
    if type(data) is not kind or (isinstance(data, int | float) and not abs(data) <= LARGEST):
        raise ValueError(f"not a fitting {kind.__name__}")
    return data
