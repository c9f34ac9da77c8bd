"""The odds of chases that differ from this one in one way."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from itertools import product
from typing import Any, NamedTuple, TypeVar

from chase.odds.results import Escape, Progress
from chase.planning.parameters import Parameter
from chase.planning.parts import Address, Edit, parts, reach
from chase.planning.references import after_deleting
from chase.planning.scenario_odds import Variants, share, varied
from chase.scenario.model import Fork, Ground, Piece, Route, Runner, Scenario, Side, Style, extent
from chase.scenario.writing import to_table
from rules.conditions import Terrain
from rules.systems import SYSTEMS

T = TypeVar("T")


class Trial(Enum):
    """What is done to a part, to see how much it matters."""

    TAKEN_AWAY = auto()
    CLEARED = auto()
    HALVED = auto()
    CLOSED = auto()


class PartEffect(NamedTuple):
    """How far one trial on one part moves the chance of escape."""

    address: Address
    trial: Trial
    change: float
    """The chance of escape with the trial made, less the chance now."""


def curve(
    scenario: Scenario, parameter: Parameter, progress: Progress | None = None
) -> dict[Any, Escape]:
    """The odds at each value of a parameter."""
    return _each(scenario, {value: parameter.edits(value) for value in parameter.values}, progress)


def by_system(scenario: Scenario, progress: Progress | None = None) -> dict[str, Escape]:
    """The odds with every runner using each jump system in turn."""
    cleared = [Edit(address, "jumps", None) for address in _runners(scenario)]
    return _each(
        scenario, {name: [*cleared, Edit((), "jumps", name)] for name in SYSTEMS}, progress
    )


def by_style(
    scenario: Scenario, progress: Progress | None = None
) -> dict[tuple[Style, ...], Escape]:
    """The odds for each pair of styles: the quarry's, then the pursuers'.

    Only a duel has `best`, which in a crowd is slow and no longer the best.
    """
    runners, sides = _runners(scenario), list(Side)
    styles = [style for style in Style if style is not Style.BEST or len(scenario.runners) == 2]
    cases = {
        pair: [Edit(a, "style", str(pair[sides.index(r.side)])) for a, r in runners.items()]
        for pair in product(styles, repeat=2)
    }
    return _each(scenario, cases, progress)


def part_effects(scenario: Scenario, progress: Progress | None = None) -> list[PartEffect]:
    """How much each piece and route affects the odds, the largest effect first."""
    cases: dict[tuple[Address, Trial | None], list[Edit]] = {((), None): []}
    cases |= {(address, trial): edits for address, trial, edits in _trials(scenario)}
    found = _each(scenario, cases, progress)
    now = found[(), None].mean
    effects = [
        PartEffect(a, trial, escape.mean - now) for (a, trial), escape in found.items() if trial
    ]
    return sorted(effects, key=lambda effect: -round(abs(effect.change), 6))


def _each(
    scenario: Scenario, cases: Mapping[T, list[Edit]], progress: Progress | None
) -> dict[T, Escape]:
    """The odds with each set of edits made. Those that make the chase invalid are left out."""
    variants = Variants(scenario)
    return {
        case: variants.escape(other, share(progress, done, len(cases)))
        for done, (case, edits) in enumerate(cases.items())
        if (other := varied(scenario, edits))
    }


def _runners(scenario: Scenario) -> dict[Address, Runner]:
    return {a: part for a, part in parts(scenario).items() if isinstance(part, Runner)}


def _trials(scenario: Scenario) -> Iterator[tuple[Address, Trial, list[Edit]]]:
    everything, table = parts(scenario), to_table(scenario)
    for address, part in everything.items():
        if isinstance(part, Fork) or not isinstance(part, Piece | Route):
            continue
        trial, replacement = _replacement(part)
        old = reach(table, address[:-1])
        others = [*old[: address[-1]], *replacement, *old[int(address[-1]) + 1 :]]
        gone = [] if trial is Trial.HALVED else after_deleting(scenario, address)
        orders = [edit for edit in gone if edit.key == "orders"]
        yield address, trial, [*orders, Edit(address[:-2], str(address[-2]), others)]


def _replacement(part: Piece | Route) -> tuple[Trial, list[dict[str, Any]]]:
    """The trial for a part, and the tables that replace the part in that trial."""
    if isinstance(part, Route):
        return Trial.CLOSED, [{"name": part.name, "dead_end": True}]
    plain = [{"length": str(extent(part))}] if extent(part) else []
    if not isinstance(part, Ground):
        return Trial.TAKEN_AWAY, plain
    rough = part.terrain not in (None, Terrain.CLEAR) or (part.indoors and not part.terrain)
    if rough or part.light or part.weather or part.modifier or part.trick or part.hide:
        return Trial.CLEARED, plain
    return Trial.HALVED, [to_table(part) | {"length": str(part.length / 2)}]
