"""Orders, targets and recordings go by name, so they follow when a name changes or goes."""

from collections.abc import Iterator, Mapping

from chase.planning.parts import Edit, Part, parts
from chase.scenario.model import Fork, Piece, Route, Runner, Scenario, fold

_Names = Mapping[str, str | None]


def following(scenario: Scenario, renamed: list[tuple[Part, str | None]]) -> list[Edit]:
    """The edits that go with giving parts new names, or with None removing them."""
    everything = parts(scenario)
    runners, pieces, routes = (
        _names(shape, renamed, list(everything.values())) for shape in (Runner, Piece, Route)
    )
    edits: list[Edit] = []
    for address, part in everything.items():
        if isinstance(part, Runner):
            if (orders := _orders(scenario, part, pieces, routes)) != part.orders:
                edits.append(Edit(address, "orders", orders or None))
            if part.target and fold(part.target) in runners:
                edits.append(Edit(address, "target", runners[fold(part.target)]))
        if isinstance(part, Route) and (only := _each(part.only, runners)) != list(part.only):
            edits.append(Edit(address, "only", only or None))
    cues = list(_cues(scenario, runners, pieces, routes))
    # A recording that has lost a runner or a route cannot be played at all.
    return edits + ([Edit((), "replay", None)] if any(not cue.value for cue in cues) else cues)


def _names(shape: type, renamed: list[tuple[Part, str | None]], everything: list[Part]) -> _Names:
    """A name that some other part of the same sort still has is left alone."""
    changed = {id(part) for part, _ in renamed}
    staying = {_name(p) for p in everything if isinstance(p, shape) and id(p) not in changed}
    return {_name(p): new for p, new in renamed if isinstance(p, shape) and _name(p) not in staying}


def _name(part: object) -> str:
    return fold(getattr(part, "name", ""))


def _each(names: tuple[str, ...], changes: _Names) -> list[str]:
    return [new for name in names if (new := changes.get(fold(name), name))]


def _orders(scenario: Scenario, runner: Runner, pieces: _Names, routes: _Names) -> dict[str, str]:
    forks = {fold(part.name) for part in parts(scenario).values() if isinstance(part, Fork)}
    orders = {}
    for place, order in runner.orders.items():
        new = routes.get(fold(order), order) if fold(place) in forks else order
        if (where := pieces.get(fold(place), place)) and new:
            orders[where] = new
    return orders


def _cues(scenario: Scenario, runners: _Names, pieces: _Names, routes: _Names) -> Iterator[Edit]:
    for number, cue in enumerate(scenario.replay):
        address = "replay", number
        if fold(cue.runner) in runners:
            yield Edit(address, "runner", runners[fold(cue.runner)])
        if (taken := _each(cue.route, routes)) != list(cue.route):
            yield Edit(address, "route", taken if len(taken) == len(cue.route) else None)
        if cue.at and pieces.get(fold(cue.at)):
            yield Edit(address, "at", pieces[fold(cue.at)])
