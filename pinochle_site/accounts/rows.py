"""A model's fields as JSON and back. What comes back is from a file, so nothing is trusted."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db import models

Row = TypeVar("Row", bound=models.Model)
LARGEST = 10**9  # fits every database's integer, with room to count on
_JSON_TYPES = {
    "BooleanField": bool,
    "IntegerField": int,
    "PositiveIntegerField": int,
    "JSONField": list,
}


def write_row(row: models.Model, names: Iterable[str]) -> dict[str, Any]:
    values = {name: getattr(row, name) for name in names}
    # In full: Django's own encoder would drop the microseconds.
    return {
        name: value.isoformat() if isinstance(value, datetime) else value
        for name, value in values.items()
    }


def read_row(model: type[Row], data: object, names: Iterable[str]) -> Row:
    """An unsaved row, or ValueError. The caller checks what is inside a list."""
    if not isinstance(data, dict):
        raise ValueError(f"not a {model.__name__}")
    fields = {field.name: field for field in model._meta.concrete_fields}
    values = {}
    for name in names:
        field, value = fields[name], data.get(name, ...)
        kind = _JSON_TYPES.get(field.get_internal_type(), str)
        if type(value) is not kind and not (value is None and field.null):
            raise ValueError(f"{name} is missing or of the wrong type")
        try:
            values[name] = _in_range(field.clean(value, None))
        except ValidationError as error:
            raise ValueError(f"{name}: {error}") from error
    return model(**values)


def _in_range(value: object) -> object:
    if isinstance(value, datetime) and not (value.tzinfo and 2000 < value.year < 3000):
        raise ValueError(f"{value} is not a likely moment")
    if isinstance(value, int) and abs(value) > LARGEST:
        raise ValueError(f"{value} is too large")
    return value
