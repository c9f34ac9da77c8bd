"""Writing a scenario, or a part of one, as a table or as TOML text."""

import re
from collections.abc import Iterator, Mapping
from textwrap import fill
from typing import Any

from attrs import Factory, fields_dict

from chase.scenario.key import Key, Nested
from chase.scenario.keys import KEYS
from chase.scenario.model import Ground, Piece, Scenario, Side

_WIDTH = 96
_PROSE = ("text", "notes", "note")
UNITS_NOTE = "# A length with no unit is in feet."


def to_table(made: Any) -> dict[str, Any]:
    """A model object as a raw table, without the keys that are at their defaults."""
    table: dict[str, Any] = {}
    if isinstance(made, Piece) and not isinstance(made, Ground):
        table["kind"] = made.kind
    return table | {
        key.name: value for key in KEYS[type(made)] if (value := written(key, made)) is not None
    }


def written(key: Key, made: Any) -> Any:
    """What a file would hold for this key, or None if `made` has the default or no such key."""
    if key.attribute == "dodge" and getattr(made, "dodge_bonus", None) is not None:
        return f"{made.dodge_bonus:+}"
    if isinstance(made, Scenario) and key.name in tuple(Side):
        return [to_table(runner) for runner in made.as_written(Side(key.name))]
    value = getattr(made, key.attribute, None)
    if value is None or value == default_of(type(made), key.attribute):
        return None
    if not isinstance(key.kind, Nested):
        return key.kind.write(value)
    return list(map(to_table, value)) if key.kind.many else to_table(value)


def default_of(shape: type, attribute: str) -> Any:
    """The default value of an attribute of one of the model's classes."""
    default: Any = fields_dict(shape)[attribute].default
    return default.factory() if isinstance(default, Factory) else default  # type: ignore[arg-type]


def to_toml(scenario: Scenario) -> str:
    return f"{UNITS_NOTE}\n{laid_out(to_table(scenario))}"


def laid_out(table: Mapping[str, Any], heading: str = "") -> str:
    """A table as TOML: its own keys, then its sub-tables. `heading` is its dotted name."""
    return "".join(_lines(table, f"{heading}." if heading else ""))


def toml_value(name: str, value: Any) -> str:
    """A key's value as TOML, on one line unless it is long prose."""
    import tomlkit

    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(k).as_string()} = {toml_value('', v)}" for k, v in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list):
        return f"[{', '.join(toml_value('', item) for item in value)}]"
    if name in _PROSE and isinstance(value, str) and (len(value) > _WIDTH - 10 or "\n" in value):
        wrapped = "\n".join(map(_wrapped, value.split("\n")))
        return '"""\n' + tomlkit.string(wrapped, multiline=True).as_string()[3:].lstrip("\n")
    if isinstance(value, str) and re.fullmatch(r'[\d ./]+"', value):
        return f"'{value}'"
    return tomlkit.item(str(value) if isinstance(value, str) else value).as_string()


def _wrapped(paragraph: str) -> str:
    return fill(paragraph, _WIDTH, break_long_words=False, break_on_hyphens=False)


def _lines(table: Mapping[str, Any], prefix: str) -> Iterator[str]:
    beneath = {name: value for name, value in table.items() if _has_heading(name, value)}
    for name, value in table.items():
        if name not in beneath:
            yield f"{name} = {toml_value(name, value)}\n"
    for name, value in beneath.items():
        for each in value if isinstance(value, list) else [value]:
            yield f"\n[[{prefix}{name}]]\n" if isinstance(value, list) else f"\n[{prefix}{name}]\n"
            yield from _lines(each, f"{prefix}{name}.")


def _has_heading(name: str, value: object) -> bool:
    if isinstance(value, list):
        return bool(value) and isinstance(value[0], dict)
    return name == "finish"
