"""The tuner: a search for small changes that give a wanted chance of escape."""

from collections.abc import Callable
from typing import Any, NamedTuple

from attrs import frozen

from chase.odds.results import Escape, Progress
from chase.planning.parameters import (
    Parameter,
    light_and_weather,
    parameters_of,
    side_parameters,
    strength_parameter,
)
from chase.planning.parts import Edit, parts
from chase.planning.scenario_odds import escape_of, share, varied
from chase.scenario.model import Door, Finish, Ground, Obstacle, Scenario, Water
from chase.scenario.values import percent

WANTED = percent(0, 100)
NEAR = 0.05
"""A suggestion this close to the wanted chance counts as reaching it."""
MOST_SUGGESTIONS = 6
_FEWEST = 3
"""After this many suggestions, the rest must get at least halfway to the wanted chance."""
_CLOSE_ENOUGH = 0.005
_TRY_PAIRS_BEYOND = 0.03
_LEAST_GAIN = 0.01
_OBSTACLES, _GROUNDS, _MOST_OTHERS = 3, 2, 24
"""How many pieces of each sort are tried, the largest first."""


class Setting(NamedTuple):
    """One parameter set to one value."""

    parameter: Parameter
    value: Any


@frozen
class Suggestion:
    """One or two changes, and the odds with them made."""

    changes: tuple[Setting, ...]
    escape: Escape
    chance: float

    @property
    def edits(self) -> list[Edit]:
        return [edit for parameter, value in self.changes for edit in parameter.edits(value)]


@frozen
class Tuning:
    """The tuner's result: the odds now, and its suggestions."""

    wanted: float
    now: Suggestion
    suggestions: tuple[Suggestion, ...]
    """The closest first. Each is closer than the chase is now."""

    @property
    def reached(self) -> bool:
        return any(self.is_near(found) for found in (self.now, *self.suggestions))

    def is_near(self, found: Suggestion) -> bool:
        return abs(round(found.chance, 2) - self.wanted) <= NEAR + 1e-9


def tune(
    scenario: Scenario, wanted: float, quarry: int | None = None, progress: Progress | None = None
) -> Tuning:
    """Find changes that bring one quarry's chance, or the party's average, close to `wanted`."""
    tuner = _Tuner(scenario, wanted, quarry)
    now = tuner.trial((), share(progress, 0, 40))
    assert now
    if tuner.miss(now) <= _CLOSE_ENOUGH:
        return Tuning(wanted, now, ())
    found = tuner.search(now, progress)
    halfway = [one for one in found if tuner.miss(one) <= tuner.miss(now) / 2]
    return Tuning(wanted, now, tuple(found[: max(_FEWEST, len(halfway))][:MOST_SUGGESTIONS]))


def _parameters(scenario: Scenario) -> tuple[list[Parameter], list[Parameter]]:
    """The parameters to try first, and the rest. The players' own sheets are left alone."""
    own = [
        (p, parameter)
        for a, p in parts(scenario).items()
        for parameter in parameters_of(scenario, a, p)[:1]
    ]
    own.sort(key=lambda pair: -pair[1].now)
    finishes = [parameter for part, parameter in own if isinstance(part, Finish)]
    grounds = [parameter for part, parameter in own if isinstance(part, Ground)]
    obstacles = [parameter for part, parameter in own if isinstance(part, Obstacle | Water | Door)]
    first = [*side_parameters(scenario), *finishes[:1], *obstacles[:_OBSTACLES]]
    first += [*grounds[:_GROUNDS], *light_and_weather(scenario)]
    rest = [*finishes[1:], *obstacles[_OBSTACLES:], *grounds[_GROUNDS:]]
    return first, [strength_parameter(scenario), *rest[:_MOST_OTHERS]]


@frozen
class _Tuner:
    scenario: Scenario
    wanted: float
    quarry: int | None

    def miss(self, found: Suggestion) -> float:
        return round(abs(found.chance - self.wanted), 6)

    def trial(self, changes: tuple[Setting, ...], progress: Progress | None) -> Suggestion | None:
        other = varied(self.scenario, [e for p, value in changes for e in p.edits(value)])
        if other is None:
            return None
        escape = escape_of(other, progress)
        chance = escape.mean if self.quarry is None else escape.fates[self.quarry].escaped
        return Suggestion(changes, escape, chance)

    def search(self, now: Suggestion, progress: Progress | None) -> list[Suggestion]:
        """Try the likeliest parameters, then the rest, then pairs, until one is close enough."""
        first, rest = _parameters(self.scenario)
        found = self.improve(now, first, share(progress, 0.05, 1.75))
        if min(map(self.miss, (now, *found))) > NEAR:
            found = sorted(found + self.improve(now, rest, share(progress, 3, 5)), key=self.miss)
        if found and self.miss(found[0]) > _TRY_PAIRS_BEYOND:
            others = [p for p in first[:3] if p is not found[0].changes[0].parameter]
            found += self.improve(found[0], others, share(progress, 4, 5))[:2]
        return sorted(found, key=self.miss)

    def improve(
        self, base: Suggestion, parameters: list[Parameter], progress: Progress | None
    ) -> list[Suggestion]:
        """The best value of each parameter that helps, the closest first."""
        found = [
            self._best(base, d, share(progress, n, len(parameters)))
            for n, d in enumerate(parameters)
        ]
        better = (one for one in found if self.miss(one) <= self.miss(base) - _LEAST_GAIN)
        return sorted(better, key=self.miss)

    def _best(
        self, base: Suggestion, parameter: Parameter, progress: Progress | None
    ) -> Suggestion:
        """The value that comes closest. Among near ties, the smallest change wins."""
        here = parameter.values.index(parameter.now)
        tried: dict[Any, Suggestion | None] = {parameter.now: base}

        def at(value: Any) -> Suggestion | None:
            if value not in tried:
                part = share(progress, min(7, len(tried) - 1), 8)
                tried[value] = self.trial((*base.changes, Setting(parameter, value)), part)
            return tried[value]

        for values in self._directions(base, parameter, here):
            self._search(base, list(values), at)
        settings = [(abs(parameter.values.index(v) - here), one) for v, one in tried.items() if one]
        closest = min(self.miss(one) for _, one in settings)
        near = (pair for pair in settings if self.miss(pair[1]) <= closest + _CLOSE_ENOUGH)
        return min(near, key=lambda pair: pair[0])[1]

    def _directions(
        self, base: Suggestion, parameter: Parameter, here: int
    ) -> list[tuple[Any, ...]]:
        """The values to search, outward from the present one, in each direction that may help."""
        up, down = parameter.values[here + 1 :], parameter.values[:here][::-1]
        owner = parameter.settings[0][0]
        if parameter.key in ("start", "delay", "spd", "move") or owner[-1:] == ("finish",):
            helps = parameter.key == "delay" or owner[0] == "quarry"
            return [up if helps == (self.wanted > base.chance) else down]
        return [up, down]

    def _search(
        self, base: Suggestion, values: list[Any], at: Callable[[Any], Suggestion | None]
    ) -> None:
        """Binary search for the first value that reaches the wanted chance, or comes nearest."""
        while values and at(values[-1]) is None:
            values.pop()
        sign = 1 if self.wanted > base.chance else -1
        if (
            not values
            or (far := at(values[-1])) is None
            or sign * (far.chance - base.chance) < _LEAST_GAIN
        ):
            return
        goal = min(sign * self.wanted, sign * far.chance - _CLOSE_ENOUGH)
        low, high = 0, len(values) - 1
        while low < high:
            middle = at(values[(low + high) // 2])
            if middle and sign * middle.chance >= goal:
                high = (low + high) // 2
            else:
                low = (low + high) // 2 + 1
