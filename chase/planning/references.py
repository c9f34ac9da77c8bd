"""Keeping references right when a part is renamed or deleted.

`orders`, `target`, `carried_by`, `only` and the replay all refer to parts by name.
Several pieces or routes may share a name.
"""

from collections.abc import Iterator, Mapping
from types import UnionType

from attrs import evolve

from chase.planning.parts import Address, Edit, inside, parts
from chase.scenario.model import Finish, Fork, Piece, Route, Runner, Scenario, Side, copies, fold
from chase.scenario.quantities import ValidationError
from chase.scenario.validation import orders_for
from chase.scenario.values import bare, exactly

_SIDES = (*Side, "pursuers")


def after_renaming(scenario: Scenario, address: Address, name: str) -> list[Edit]:
    """The edits that keep every reference's meaning. A `ValidationError` if none could."""
    return _References(scenario, {address: name}).edits()


def after_deleting(scenario: Scenario, address: Address) -> list[Edit]:
    """The edits that drop the references to a part, and to everything inside it."""
    gone = {inner: None for inner in parts(scenario) if inside(inner, address)}
    return _References(scenario, gone).edits()


class _References:
    def __init__(self, scenario: Scenario, names: Mapping[Address, str | None]) -> None:
        """`names` holds the new name of each changed part, or None for a deleted one."""
        self._scenario, self._parts = scenario, parts(scenario)
        self._names = {id(self._parts[address]): name for address, name in names.items()}
        self._runners = [p for p in self._parts.values() if isinstance(p, Runner)]
        self._pieces = [p for p in self._parts.values() if isinstance(p, Piece)]

    def edits(self) -> list[Edit]:
        edits = []
        for address, part in self._parts.items():
            if self._names.get(id(part), "") is None:
                continue
            if isinstance(part, Runner):
                if (orders := self._orders(part)) != part.orders:
                    edits.append(Edit(address, "orders", orders or None))
                for key in ("target", "carried_by"):
                    if (old := getattr(part, key)) and (new := self._runner(old)) != old:
                        edits.append(Edit(address, key, new))
                if part.carried_by and not self._runner(part.carried_by):
                    # Its start was its carrier's.
                    edits.append(
                        Edit(address, "start", exactly(part.start) if part.start else None)
                    )
            if isinstance(part, Route) and (only := self._only(part)) != list(part.only):
                edits.append(Edit(address, "only", only or None))
        replay = list(self._replay())
        # A recording that has lost a runner or a route cannot be played at all.
        return edits + (replay if all(e.value for e in replay) else [Edit((), "replay", None)])

    def _name(self, part: Runner | Piece | Route) -> str | None:
        return self._names.get(id(part), part.name)

    def _follow(self, shape: type | UnionType, name: str) -> str | None:
        """The new name of the first part of this type that has `name` now."""
        of_type = (part for part in self._parts.values() if isinstance(part, shape))
        named = (part for part in of_type if fold(getattr(part, "name", "")) == fold(name))
        return self._names.get(id(next(named, None)), name)

    def _runner(self, name: str) -> str | None:
        """The new name of a runner, of a group, or of one of the copies that a `count` makes."""
        found = []
        for runner in self._runners:
            new = self._name(runner)
            for was, now in zip(
                copies(runner), copies(evolve(runner, name=new or "")), strict=True
            ):
                for old, renamed in (was.name, now.name), (was.group, now.group):
                    if fold(old) == fold(name):
                        found.append(new and (name if renamed == old else renamed))
        return next(filter(None, found), None) if found else name

    def _only(self, route: Route) -> list[str]:
        names = (name if fold(name) in _SIDES else self._runner(name) for name in route.only)
        only = [name for name in names if name]
        for runner in self._runners:
            # A runner named after a side would let that whole side in, or get in with it.
            name = fold(self._names.get(id(runner)) or "")
            if name in _SIDES and name in map(fold, only):
                raise ValidationError(f'"{route.name}" takes that for a side: choose another name')
        return only

    def _orders(self, runner: Runner) -> dict[str, str]:
        """Orders under the new names that have the runner do the same at every piece."""
        orders: dict[str, tuple[str, str]] = {}
        wanted: dict[int, str] = {}
        for place, order in runner.orders.items():
            for piece in (piece for piece in self._pieces if fold(piece.name) == fold(place)):
                new_place, new_order = self._names.get(id(piece), place), self._order(piece, order)
                if new_place == "" and new_order:
                    raise ValidationError(f"{runner.name} has an order here, so it needs a name")
                if new_place and new_order:
                    orders[fold(new_place)] = new_place, new_order
                    wanted[id(piece)] = bare(new_order)
        for piece in (piece for piece in self._pieces if self._name(piece)):
            place, order = orders.get(fold(self._name(piece) or ""), ("", ""))
            given = bare(order) if bare(order) in map(bare, self._choices(piece)) else None
            if given != wanted.get(id(piece)):
                raise ValidationError(
                    f'two pieces would be called "{place}", which would change the orders of'
                    f" {runner.name}: give each its own name"
                )
        return dict(orders.values())

    def _order(self, piece: Piece, order: str) -> str | None:
        """An order under the new names, or None if it means nothing at this piece."""
        if isinstance(piece, Fork):
            routes = (route for route in piece.routes if bare(route.name) == bare(order))
            return next((self._names.get(id(route), order) for route in routes), None)
        return order if bare(order) in map(bare, orders_for(piece)) else None

    def _choices(self, piece: Piece) -> list[str]:
        if isinstance(piece, Fork):
            return [name for route in piece.routes if (name := self._name(route))]
        return orders_for(piece)

    def _replay(self) -> Iterator[Edit]:
        for number, action in enumerate(self._scenario.replay):
            address = "replay", number
            if (runner := self._runner(action.runner)) != action.runner:
                yield Edit(address, "runner", runner)
            if (routes := [self._follow(Route, r) for r in action.route]) != list(action.route):
                yield Edit(address, "route", routes if all(routes) else None)
            at = action.at and self._follow(Piece | Finish, action.at)
            if at not in (action.at, None):
                if not at:
                    raise ValidationError("the recorded replay names it, so it needs a name")
                yield Edit(address, "at", at)
