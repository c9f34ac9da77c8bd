"""Changing one value of a scenario by name, as in `Joe.spd=22`, without touching its file."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from attrs import evolve

from chase.scenario.faults import BadFileError, Fault
from chase.scenario.key import Key, Nested
from chase.scenario.keys import KEYS
from chase.scenario.model import PIECES, Finish, Piece, Runner, Scenario, Side, fold
from chase.scenario.reading import from_table, keys_of
from chase.scenario.sheet_keys import SHEET_EXTRAS
from chase.scenario.toml_text import parse_toml
from chase.scenario.values import bare, suggest
from chase.scenario.writing import to_table

Table = dict[str, Any]
_EXAMPLE = 'write it like light=day, Joe.spd=22 or "Chain-link fence.height=8"'


class _BadChangeError(Exception):
    """A change is malformed or names nothing. The message says how to mend it."""


class Owner(NamedTuple):
    """A table of the file, and one of the names by which a change can address it."""

    name: str
    shape: type
    table: Table


def overridden(scenario: Scenario, changes: Iterable[str], source: str = "--set") -> Scenario:
    """The scenario with each `[NAME.]KEY=VALUE` in force, checked as a file would be.

    NAME is a runner, group, power, piece, route, trick, hiding place or finish; `quarry` or
    `pursuer` for a whole side; or a piece's number on the main track. An empty VALUE gives the
    default.
    """
    changes = list(changes)
    groups = [re.escape(fold(one.name)) for one in scenario.as_written() if one.count > 1]
    singly = [c for c in changes if any(re.match(rf"{name} \d+ ?\.", fold(c)) for name in groups)]
    scenario = _changed(scenario, [change for change in changes if change not in singly], source)
    if not singly:
        return scenario
    # A change to one of several copies needs each of them to have a table of its own.
    apart = tuple(evolve(runner, written_as=None) for runner in scenario.runners)
    return _changed(evolve(scenario, runners=apart), singly, source)


def _changed(scenario: Scenario, changes: list[str], source: str) -> Scenario:
    table, faults = to_table(scenario), []
    # Every name is looked up first, so that one change can rename what another names.
    owners = list(_owners(table))
    for change in changes:
        try:
            _apply(table, owners, change)
        except _BadChangeError as error:
            faults.append(Fault(f'"{change[:100]}"', str(error)))
    if faults:
        raise BadFileError(source, faults)
    return from_table(table, source)


def _apply(table: Table, owners: list[Owner], change: str) -> None:
    path, equals, value = change.partition("=")
    if not (equals and path.strip()):
        raise _BadChangeError(_EXAMPLE)
    for owner, key in _addressed(table, owners, path):
        _put(owner.shape, owner.table, key, value.strip())


def _addressed(table: Table, owners: list[Owner], path: str) -> list[tuple[Owner, str]]:
    """The tables that `NAME.KEY` addresses. Names may hold dots, so the longest match wins."""
    parts = path.split(".")
    for count in range(len(parts) - 1, 0, -1):
        name, key = fold(".".join(parts[:count])), ".".join(parts[count:])
        if named := [owner for owner in owners if fold(owner.name) == name]:
            fitting = [owner for owner in named if _key_of(owner.shape, key)]
            return [(owner, key) for owner in fitting or named]
    if len(parts) > 1:
        names = dict.fromkeys(owner.name for owner in owners)
        mend = suggest(parts[0], names, "give the name of a runner, a piece or a route")
        raise _BadChangeError(f'nothing is called "{parts[0][:80]}": {mend}')
    if not _key_of(Scenario, path) and any(_key_of(owner.shape, path) for owner in owners):
        owner = next(owner for owner in owners if _key_of(owner.shape, path))
        raise _BadChangeError(f'say whose it is, as in "{owner.name}.{path}=…"')
    return [(Owner("", Scenario, table), path)]


def _key_of(shape: type, path: str) -> tuple[Key, str] | None:
    """The key that a path begins with, and the rest of the path."""
    keys, (first, _, rest) = keys_of(shape), path.partition(".")
    if key := keys.get(bare(path)):
        return key, ""
    return (key, rest) if (key := keys.get(bare(first))) else None


def _put(shape: type, table: Table, path: str, value: str) -> None:
    if (found := _key_of(shape, path)) is None:
        mend = suggest(path, (key.name for key in KEYS[shape]))
        raise _BadChangeError(f'there is no key "{path[:80]}" here: {mend}')
    key, rest = found
    if key in SHEET_EXTRAS and key.attribute in ("skills", "other"):
        _set(table.setdefault(key.attribute, {}), key.name, value)
    elif not rest:
        _set(table, key.name, value)
    elif isinstance(key.kind, Nested) and not key.kind.many:
        _put(key.kind.shape, table.setdefault(key.name, {}), rest, value)
    elif not isinstance(key.kind, Nested) and key.kind.hint.startswith("{"):
        entries = table.setdefault(key.name, {})
        _set(entries, next((name for name in entries if fold(name) == fold(rest)), rest), value)
    else:
        raise _BadChangeError(f"{key.name} has no parts by name: {_EXAMPLE}")


def _set(table: Table, name: str, value: str) -> None:
    """Set or clear a key. The value is TOML if it parses as TOML, and otherwise plain text."""
    if not value:
        table.pop(name, None)
        return
    try:
        # TOML would drop the sign that makes dodge=+3 a d20 bonus.
        table[name] = (
            value if value.startswith("+") else parse_toml(f"value = {value}", "")["value"]
        )
    except BadFileError:
        table[name] = value


def _owners(scenario: Table) -> Iterator[Owner]:
    for side in Side:
        for runner in scenario[side]:
            names = dict.fromkeys((runner["name"], runner.get("group", side), side))
            yield from (Owner(name, Runner, runner) for name in names)
            yield from _named_within(Runner, runner)
    yield Owner("finish", Finish, scenario.setdefault("finish", {}))
    yield from _named_within(Scenario, {key: scenario[key] for key in ("track", "finish")})
    for number, piece in enumerate(scenario["track"], 1):
        yield Owner(str(number), _shape_of(Piece, piece), piece)


def _named_within(shape: type, table: Table) -> Iterator[Owner]:
    for key in KEYS[shape]:
        if isinstance(key.kind, Nested) and key.name in table:
            for inner in table[key.name] if key.kind.many else [table[key.name]]:
                inner_shape = _shape_of(key.kind.shape, inner)
                if "name" in inner:
                    yield Owner(inner["name"], inner_shape, inner)
                yield from _named_within(inner_shape, inner)


def _shape_of(shape: type, table: Table) -> type:
    return PIECES[table.get("kind", "ground")] if shape is Piece else shape
