"""A key's value as one line of text, which is how a flag or a form holds it."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from chase.scenario.keys import Key
from chase.scenario.quantities import ValidationError
from chase.scenario.values import Kind, printable
from chase.scenario.writing import default_of

Mends = dict[str, str]
"""How to mend each key that is wrong, by the key's name."""

_ENTRY = re.compile(r"(.+?)\s*[=:]\s*(.+)|(.+?)\s+(\d.*)")


def kind_of(key: Key) -> Kind:
    assert isinstance(key.kind, Kind), f"{key.name} is a table of its own"
    return key.kind


def read_typed(keys: Iterable[Key], typed: Mapping[str, str]) -> tuple[dict[str, Any], Mends]:
    """The values that read, by attribute, and the mends for those that do not."""
    values, mends = {}, {}
    for key in (key for key in keys if key.name in typed):
        try:
            values[key.attribute] = kind_of(key).read(_as_in_a_file(kind_of(key), typed[key.name]))
        except ValidationError as mend:
            mends[key.name] = printable(str(mend))
    return values, mends


def typed_from(keys: Iterable[Key], made: object) -> dict[str, str]:
    """The text for each of these keys that a runner or a piece has, and not at its default."""
    return {
        key.name: _as_text(kind_of(key).write(value))
        for key in keys
        if (value := getattr(made, key.attribute, None)) is not None
        and value != default_of(type(made), key.attribute)
    }


def _as_in_a_file(kind: Kind, text: str) -> object:
    if kind.hint.startswith("{"):
        return _table(text, kind.hint.strip("{ }"))
    return text.split(",") if kind.hint.startswith("one or a list") and "," in text else text


def _table(text: str, example: str) -> dict[str, str]:
    table = {}
    for part in filter(str.strip, text.strip("{ }").split(",")):
        if not (entry := _ENTRY.fullmatch(part.strip())):
            raise ValidationError(f"write it like {example}")
        name, value = (found.strip('"') for found in entry.groups() if found)
        if name in table:
            raise ValidationError(f'"{name}" is given twice: keep one')
        table[name] = value
    return table


def _as_text(written: object) -> str:
    if isinstance(written, dict):
        return ", ".join(f"{name} = {value}" for name, value in written.items())
    if isinstance(written, list):
        return ", ".join(map(str, written))
    return str(written).lower() if isinstance(written, bool) else str(written)
