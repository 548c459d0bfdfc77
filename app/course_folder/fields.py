"""Checking a TOML table against the dataclass that it describes."""

import dataclasses
import math
import typing
from pathlib import Path
from types import NoneType, UnionType
from typing import Any

from ...demos.kit.values import quote
from .places import Place, unknown

WORDS = {
    str: "text in quotes",
    float: "a number",
    int: "a whole number",
    bool: "true or false",
    list: "a list in [square brackets]",
    dict: "a table in { curly brackets }",
}


def is_shaped(table: Any, kind: type, place: Place, what: str, skip: tuple[str, ...] = ()) -> bool:
    """Reports each field that is unknown, missing or of the wrong type. `what` names the table."""
    if not isinstance(table, dict):
        place.report(f"Write {what} as {WORDS[dict]}, not as {quote(table)}")
        return False
    hints = typing.get_type_hints(kind)
    known = [f for f in dataclasses.fields(kind) if f.name not in skip and not f.metadata]
    names = [field.name for field in known]
    strays = [name for name in table if name not in names]
    for name in strays:
        place.key(name).report(unknown(name, f"a field of {what}", names))
    missing = [f.name for f in known if f.default is f.default_factory and f.name not in table]
    for name in missing if not strays else ():  # a stray is most often the missing one, misspelt
        place.report(f"{what.capitalize()} needs “{name}”. Add it, as {_described(hints[name])}")
    fitting = [_fits(table[name], hints[name], place, name) for name in table if name in names]
    return not strays and not missing and all(fitting)


def fitting_part(table: dict[str, Any], kind: type, skip: tuple[str, ...] = ()) -> dict[str, Any]:
    """The fields that `is_shaped` has nothing to say about."""
    hints, unheard = typing.get_type_hints(kind), Place(Path(), [])
    known = (name for name in table if name in hints and name not in skip)
    return {name: table[name] for name in known if _fits(table[name], hints[name], unheard, name)}


def _fits(value: Any, hint: Any, place: Place, name: str) -> bool:
    if hint is Any:
        return True
    choices = _choices(hint)
    if (fitting := next((each for each in choices if _is(value, each)), None)) is None:
        place.key(name).report(f"“{name}” must be {_described(hint)}, not {quote(value)}")
        return False
    inner = typing.get_args(fitting)
    if dataclasses.is_dataclass(fitting):
        return is_shaped(value, typing.cast(type, fitting), place.key(name), f"“{name}”")
    if isinstance(value, list) and dataclasses.is_dataclass(part := inner[0]):
        what = f"one of the {name}"
        each = [
            is_shaped(v, typing.cast(type, part), place.item(name, i), what)
            for i, v in enumerate(value)
        ]
    elif isinstance(value, list):
        each = [_fits(item, inner[0], place, name) for item in value]
    elif isinstance(value, dict):
        each = [_fits(item, inner[1], place.key(name), key) for key, item in value.items()]
    else:
        each = []
    return all(each)


def _choices(hint: Any) -> list[Any]:
    union = isinstance(hint, UnionType) or typing.get_origin(hint) is typing.Union
    return [each for each in (typing.get_args(hint) if union else [hint]) if each is not NoneType]


def _plain(hint: Any) -> Any:
    return dict if dataclasses.is_dataclass(hint) else typing.get_origin(hint) or hint


def _is(value: Any, hint: Any) -> bool:
    if hint is float:
        return type(value) in (int, float) and math.isfinite(value)
    return type(value) is _plain(hint)


def _described(hint: Any) -> str:
    return " or ".join(WORDS[_plain(each)] for each in _choices(hint))
