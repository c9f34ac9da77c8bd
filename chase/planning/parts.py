"""The parts of a chase that can be edited, each at its address in the file."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from chase.scenario.keys import KEYS
from chase.scenario.model import Finish, Fork, Piece, Power, Route, Runner, Scenario, Side
from chase.scenario.values import bare

Address = tuple[str | int, ...]
"""Such as `("track", 3, "route", 0)`. The chase itself is `()`."""
Part = Scenario | Runner | Power | Piece | Route | Finish

LISTS = ("quarry", "pursuer", "power", "track", "route", "replay")
"""The keys that hold a list of tables. A file may give one table in place of the list."""

_NAMED_BY_USER = ("orders", "skills", "other", "rolls")
_KEYS = [key for keys in KEYS.values() for key in keys]
# Other names come last, so that a door's `strength` and a runner's `str` are found alike.
_SPELLINGS = {bare(key.name): key.name for key in _KEYS} | {
    bare(spelling): key.name for key in _KEYS for spelling in key.also
}


class Edit(NamedTuple):
    """A new value for one key of the table at `address`. None removes the key."""

    address: Address
    key: str
    value: Any


def parts(scenario: Scenario) -> dict[Address, Part]:
    """Every editable part by its address, in the order that the planner lists them."""
    return {
        (): scenario,
        **dict(_runners(scenario)),
        **dict(_along(scenario.track, ())),
        ("finish",): scenario.finish,
    }


def _runners(scenario: Scenario) -> Iterator[tuple[Address, Part]]:
    """Each runner with its powers. One with a `count` is a single part."""
    for side in Side:
        for place, runner in enumerate(scenario.as_written(side)):
            yield (address := (str(side), place)), runner
            yield from (((*address, "power", n), power) for n, power in enumerate(runner.powers))


def _along(track: tuple[Piece, ...], within: Address) -> Iterator[tuple[Address, Part]]:
    for number, piece in enumerate(track):
        yield (address := (*within, "track", number)), piece
        for place, route in enumerate(piece.routes if isinstance(piece, Fork) else ()):
            yield (way := (*address, "route", place)), route
            yield from _along(route.track, way)
            if route.finish:
                yield (*way, "finish"), route.finish


def title_of(part: Part) -> str:
    return part.title if isinstance(part, Scenario | Piece) else part.name


def inside(address: Address, outer: Address) -> bool:
    return address[: len(outer)] == outer


def sibling(address: Address, step: int) -> Address:
    return (*address[:-1], int(address[-1]) + step)


def standard_name(spelling: str) -> str:
    """The standard name of a key, however it is spelt."""
    return _SPELLINGS.get(bare(spelling), bare(spelling))


def child(address: Address, key: str) -> Address:
    """The address of a key, as a file spells it, in the table at `address`."""
    if address and address[-1] in _NAMED_BY_USER:
        return *address, key
    first = (0,) if address and address[-1] in LISTS else ()
    return *address, *first, standard_name(key)


def reach(table: Any, address: Address) -> Any:
    """The value at an address in parsed TOML, or None. A table and a list of one are alike."""
    for step in address:
        items = table if isinstance(table, list) else [table]
        if isinstance(step, int):
            table = items[step] if step < len(items) else None
        elif items and isinstance(table := items[0], dict):
            spellings = (key for key in table if standard_name(key) == standard_name(step))
            table = table[step] if step in table else table.get(next(spellings, None))
        else:
            return None
    return table
