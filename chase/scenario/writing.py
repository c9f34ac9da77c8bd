"""From a scenario back to the tables of its file."""

from typing import Any

from attrs import Factory, fields_dict

from chase.scenario.keys import KEYS, Nested
from chase.scenario.model import Ground, Piece, Scenario, Side


def to_table(made: Any) -> dict[str, Any]:
    """The keys that differ from their defaults. Reading them gives `made` again."""
    table: dict[str, Any] = {}
    if isinstance(made, Piece) and not isinstance(made, Ground):
        table["kind"] = made.kind
    for key in KEYS[type(made)]:
        if isinstance(made, Scenario) and key.name in tuple(Side):
            value: Any = [runner for runner in made.runners if runner.side == key.name]
        elif (value := getattr(made, key.attribute)) == default_of(type(made), key.attribute):
            continue
        if not isinstance(key.kind, Nested):
            table[key.name] = key.kind.write(value)
        else:
            table[key.name] = list(map(to_table, value)) if key.kind.many else to_table(value)
    return table


def default_of(shape: type, attribute: str) -> Any:
    default: Any = fields_dict(shape)[attribute].default
    return default.factory() if isinstance(default, Factory) else default  # type: ignore[arg-type]
