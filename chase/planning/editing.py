"""Adding, copying, moving and deleting the parts of a draft.

Each function returns the address to select next, and raises `ValidationError` if the edit would
make the chase invalid.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count
from typing import Any

from chase.planning.document import Document, edited
from chase.planning.draft import Draft
from chase.planning.parts import Address, inside, parts, reach, sibling, title_of
from chase.planning.references import after_deleting
from chase.scenario import limits
from chase.scenario.keys import ONLY_FOR
from chase.scenario.model import Fork, Piece, Power, Route, Runner, Scenario, Side, fold
from chase.scenario.quantities import ValidationError
from chase.scenario.writing import to_table


def valid_scenario(draft: Draft) -> Scenario:
    """The draft's scenario. Raises `ValidationError` while the file has faults."""
    if draft.faults or draft.scenario is None:
        raise ValidationError("the file has faults: mend them in your editor, or undo")
    return draft.scenario


def add_piece(draft: Draft, chosen: Address, table: Mapping[str, Any]) -> Address:
    """Add after the chosen piece, at the start of the chosen route, or else at the track's end."""
    everything = parts(scenario := valid_scenario(draft))
    if isinstance(everything[chosen], Piece):
        address = sibling(chosen, 1)
    elif isinstance(everything[chosen], Route):
        address = (*chosen, "track", 0)
    else:
        way = everything[within := chosen[:-1] if chosen[-1:] == ("finish",) else ()]
        address = (*within, "track", len((way if isinstance(way, Route) else scenario).track))
    return _add(draft, address, table)


def add_runners(draft: Draft, side: Side, *tables: Mapping[str, Any]) -> Address:
    """Add runners with the same `start` and `delay` as the last one on their side."""
    others, step = to_table(valid_scenario(draft))[side], object()
    beside = {key: value for key, value in others[-1].items() if key in ("start", "delay")}
    for number, table in enumerate(tables, len(others)):
        own = {key: v for key, v in table.items() if key not in ("side", *ONLY_FOR[side.other])}
        address = _add(draft, (str(side), number), own | beside, step)
    return address


def add_power(draft: Draft, chosen: Address, table: Mapping[str, Any]) -> Address:
    """Add a power to the chosen runner, or to the runner whose power is chosen."""
    return _add(draft, _after_own_powers(draft, chosen), table)


def made_editable(draft: Draft, chosen: Address) -> Address:
    """A power that comes from a runner's sheet is first copied into the chase, in its place."""
    if not _is_inherited(draft, chosen):
        return chosen
    document, address = Document(draft.text), _after_own_powers(draft, chosen)
    document.insert(address, to_table(parts(valid_scenario(draft))[chosen]))
    draft.change(document.text)
    return address


def _after_own_powers(draft: Draft, chosen: Address) -> Address:
    own = Document(draft.text).table(powers := (*chosen[:2], "power")) or []
    return *powers, len(own) if isinstance(own, list) else 1


def _is_inherited(draft: Draft, address: Address) -> bool:
    """Whether this is a power from a character file. Those come after the runner's own."""
    is_power = address[2:3] == ("power",)
    return is_power and int(address[-1]) >= int(_after_own_powers(draft, address)[-1])


def _require_own(draft: Draft, chosen: Address) -> None:
    if _is_inherited(draft, chosen):
        raise ValidationError("this power comes from the runner’s character file: change it there")


def add_route(draft: Draft, chosen: Address) -> Address:
    address = enclosing(valid_scenario(draft), chosen, Fork)
    assert address is not None
    table = {"name": "Another way", "track": [{"name": "Back street", "length": 120}]}
    routes = reach(to_table(valid_scenario(draft)), address)["route"]
    return _add(draft, (*address, "route", len(routes)), table)


def add_finish(draft: Draft, chosen: Address) -> Address:
    address = enclosing(valid_scenario(draft), chosen, Route)
    assert address is not None
    return _add(draft, (*address, "finish"), {"name": "A way out"})


def enclosing(scenario: Scenario, chosen: Address, shape: type) -> Address | None:
    """The address of the innermost part of this type that is, or contains, the chosen one."""
    found = [a for a, p in parts(scenario).items() if isinstance(p, shape) and inside(chosen, a)]
    return found[-1] if found else None


def copy(draft: Draft, chosen: Address) -> Address:
    scenario, document = valid_scenario(draft), Document(draft.text)
    if _is_inherited(draft, chosen):
        return add_power(draft, chosen, to_table(parts(scenario)[chosen]))
    document.copy(_require_list_item(chosen, "copied"), address := sibling(chosen, 1))
    document.set(address, "name", unused_name(scenario, address, title_of(parts(scenario)[chosen])))
    draft.change(document.text)
    return address


def lost_with(scenario: Scenario, chosen: Address) -> list[str]:
    """What else would go if the part were deleted. A `ValidationError` if it cannot be."""
    everything = parts(scenario)
    if len(chosen) < 2:
        raise ValidationError("every chase has this: it can be changed, but not deleted")
    if chosen[-2] == "route" and len(reach(to_table(scenario), chosen[:-1])) == 2:
        raise ValidationError(
            "a fork needs two routes: add another first, or delete the whole fork"
        )
    if isinstance(everything[chosen], Power):
        return []
    if chosen[-1] == 0 and sibling(chosen, 1) not in everything:
        raise ValidationError("it is the only one here: add another before deleting it")
    lost = []
    for address, key, value in after_deleting(scenario, chosen):
        name = title_of(part := everything[address])
        if key == "only" and not value:
            raise ValidationError(
                f'the route "{name}" is only for {title_of(everything[chosen])}, and would be left'
                " open to everyone: first change who may take it, or delete it"
            )
        if isinstance(part, Runner) and key == "orders":
            gone = (place for place in part.orders if place not in (value or {}))
            lost += [f"{name}’s order at {place}: {part.orders[place]}" for place in gone]
        elif key == "carried_by":
            lost.append(f"The carrying of {name}, who would start on foot")
        elif key in ("target", "replay"):
            lost.append(f"{name}’s target" if key == "target" else "The recorded replay")
    return lost


def delete(draft: Draft, chosen: Address) -> Address:
    """Delete a part, and whatever `lost_with` lists."""
    everything = parts(scenario := valid_scenario(draft))
    _require_own(draft, chosen)
    lost_with(scenario, chosen)
    document = Document(edited(draft.text, after_deleting(scenario, chosen)))
    document.remove(chosen)
    if isinstance(everything[chosen], Power):
        # An empty list would take away the powers of the runner's sheet as well.
        if document.table(chosen[:-1]) == []:
            document.remove(chosen[:-1])
        chosen = chosen[:2]
    draft.change(document.text)
    left = parts(valid_scenario(draft))
    return chosen if chosen in left else [a for a in everything if a in left and a < chosen][-1]


def move(draft: Draft, chosen: Address, step: int) -> Address:
    """Move to the next valid place up or down. A piece goes into and out of routes."""
    table = to_table(scenario := valid_scenario(draft))
    _require_own(draft, chosen)
    others = reach(table, _require_list_item(chosen, "moved")[:-1])
    del others[chosen[-1]]
    places = [(*chosen[:-1], number) for number in range(len(others) + 1)]
    if others and not isinstance(parts(scenario)[chosen], Fork | Route | Runner | Power):
        places = list(_places(table, ()))
    places = [place for place in places if not _is_inherited(draft, place)]
    for address in places[places.index(chosen) :: step][1 : limits.ROUTES]:
        document = Document(draft.text)
        document.copy(chosen, address, move=True)
        with suppress(ValidationError):
            draft.change(document.text)
            return address
    raise ValidationError(f"it can go no further {'down' if step > 0 else 'up'}")


def _places(table: Mapping[str, Any], within: Address) -> Iterator[Address]:
    """Every address at which a piece could be inserted, in the order of the file."""
    track = table.get("track", [])
    for number, piece in enumerate(track):
        yield *within, "track", number
        for place, route in enumerate(piece.get("route", [])):
            yield from _places(route, (*within, "track", number, "route", place))
    yield *within, "track", len(track)


def _require_list_item(chosen: Address, done: str) -> Address:
    if not (chosen and isinstance(chosen[-1], int)):
        raise ValidationError(f"only pieces, routes, runners and powers can be {done}")
    return chosen


def _add(draft: Draft, address: Address, table: Mapping[str, Any], step: object = None) -> Address:
    document = Document(draft.text)
    name = unused_name(valid_scenario(draft), address, table["name"])
    document.insert(address, {**table, "name": name})
    draft.change(document.text, step)
    return address


def unused_name(scenario: Scenario, address: Address, name: str) -> str:
    """The name, with a number after it if it is taken. Two runners may each have a Revolver."""
    if address[2:3] == ("power",):
        rivals = [part for at, part in parts(scenario).items() if inside(at, address[:3])]
    else:
        rivals = [*parts(scenario).values(), *scenario.runners]
    taken = {fold(title_of(part)) for part in rivals}
    stem = (name.rstrip("0123456789").strip() or name)[: limits.NAME_LETTERS - 5]
    names = (f"{stem} {number}" if number > 1 else name for number in count(1))
    return next(name for name in names if fold(name) not in taken)
