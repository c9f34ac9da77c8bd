"""The parts of a chase that can be edited, each at its address in the file."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from chase.scenario.keys import KEYS
from chase.scenario.model import Finish, Fork, Piece, Route, Runner, Scenario, Side
from chase.scenario.values import bare

Address = tuple[str | int, ...]
"""Such as `("track", 3, "route", 0)`. The chase itself is `()`."""
Part = Scenario | Runner | Piece | Route | Finish

_SPELLINGS = {
    bare(spelling): key.name
    for keys in KEYS.values()
    for key in keys
    for spelling in (key.name, *key.also)
}


class Edit(NamedTuple):
    """A key's new value, as TOML holds it. None takes the key out."""

    address: Address
    key: str
    value: Any


def parts(scenario: Scenario) -> dict[Address, Part]:
    """In the order of the chase."""
    runners: dict[Address, Part] = {
        (str(side), place): scenario.runners[number]
        for side in Side
        for place, number in enumerate(scenario.on(side))
    }
    return {
        (): scenario,
        **runners,
        **dict(_along(scenario.track, ())),
        ("finish",): scenario.finish,
    }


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


def usual(spelling: str) -> str:
    """The usual name of a key, however it is spelt."""
    return _SPELLINGS.get(bare(spelling), bare(spelling))


def spelt(table: Any, name: str) -> str:
    """A key as this table spells it."""
    return next((key for key in table if usual(key) == usual(name)), name)


def reach(table: Any, address: Address) -> Any:
    """What stands at an address, or None. A lone table counts as a list of one."""
    for step in address:
        if isinstance(step, str):
            table = table.get(spelt(table, step)) if isinstance(table, dict) else None
        else:
            items = table if isinstance(table, list) else [table]
            table = items[step] if step < len(items) else None
    return table
