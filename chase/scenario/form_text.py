"""Converting keys' values to and from the one-line text of a form field or a flag."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from chase.scenario.key import Key
from chase.scenario.quantities import ValidationError
from chase.scenario.values import Kind, printable, split_list
from chase.scenario.writing import written

Mends = dict[str, str]
"""How to mend each key that is wrong, by the key's name."""


def kind_of(key: Key) -> Kind:
    """The kind of a key that holds a value rather than a table of keys."""
    assert isinstance(key.kind, Kind), f"{key.name} is a table of its own"
    return key.kind


def read_typed(keys: Iterable[Key], typed: Mapping[str, str]) -> tuple[dict[str, Any], Mends]:
    """Parse the text typed for each key. Returns values by attribute, and errors by key name."""
    values, mends = {}, {}
    for key in (key for key in keys if key.name in typed):
        try:
            values[key.attribute] = kind_of(key).read(_as_in_a_file(kind_of(key), typed[key.name]))
        except ValidationError as mend:
            mends[key.name] = printable(str(mend))
    return values, mends


def typed_from(keys: Iterable[Key], made: object) -> dict[str, str]:
    """The text for each of these keys that a runner or a piece has, and not at its default."""
    return {key.name: _as_text(value) for key in keys if (value := written(key, made)) is not None}


def _as_in_a_file(kind: Kind, text: str) -> object:
    listed = kind.hint.startswith("one or a list") and ("," in text or text.startswith('"'))
    return split_list(text) if listed else text


def _as_text(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{item_text(name)} = {item_text(entry)}" for name, entry in value.items())
    if isinstance(value, list):
        return ", ".join(map(item_text, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def item_text(value: object) -> str:
    """One item of a list or a table, quoted if its own punctuation would be misread."""
    text = str(value)
    return json.dumps(text, ensure_ascii=False) if re.search(r'[,=:"{}(]', text) else text
