"""The tuner: a search for small changes that give a wanted chance of escape."""

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from attrs import frozen

from chase.odds.results import SAMPLES, SKETCH, Escape, Progress
from chase.planning.balance import balance, relentless_if_outnumbered
from chase.planning.goal import NEAR, Goal, log_odds
from chase.planning.parameters import (
    Parameter,
    differences,
    light_and_weather,
    parameters_of,
    side_parameters,
    strength_parameter,
)
from chase.planning.parts import Edit, parts
from chase.planning.scenario_odds import Variants, varied
from chase.scenario.model import Door, Finish, Ground, Obstacle, Scenario, Side, Water
from chase.scenario.values import percent

WANTED = percent(0, 100)
MOST_SUGGESTIONS = 6
_FEWEST = 3
"""After this many suggestions, the rest must get at least halfway to the wanted chance."""
_CLOSE_ENOUGH = 0.005
_STOP_WITHIN = 0.015
_TRY_PAIRS_BEYOND = 0.03
_LEAST_GAIN = 0.01
_PLACING, _SPEEDS = ("start", "delay"), ("spd", "move")
_OBSTACLES, _GROUNDS, _MOST_OTHERS = 3, 2, 24
"""How many pieces of each sort are tried, the largest first."""


class _Budget(NamedTuple):
    """The work, in about seconds, after which each stage of a search begins nothing new."""

    enough: float
    """Once some change reaches the goal."""
    search: float
    confirming: float


_DUEL, _CROWD = _Budget(0.8, 1.9, 0.0), _Budget(1.0, 1.7, 0.6)
_BALANCING = 7.0
"""The most work for balancing a party. It stops once that is done, usually far sooner."""
_TABLES_SHARE = 0.5
"""About how much of a crowd's first full answer goes on tables, which a sketch needs too."""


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


_Try = tuple[int, Suggestion]
"""A value that was tried, with the number of steps that it is from the present one."""


@frozen
class Tuning:
    """The tuner's result: the odds now, and its suggestions."""

    scenario: Scenario
    goal: Goal
    now: Suggestion
    suggestions: tuple[Suggestion, ...]
    """The closest first. Each is closer than the chase is now."""

    @property
    def reached(self) -> bool:
        return any(self.goal.is_met(found.escape) for found in (self.now, *self.suggestions))

    @property
    def is_party(self) -> bool:
        return len(self.now.escape.fates) > 1


def tune(scenario: Scenario, goal: Goal, progress: Progress | None = None) -> Tuning:
    """Find changes that bring the odds close to a goal.

    A crowd is searched on small samples, and only what is returned gets a full one.
    """
    tuner = _Tuner(scenario, goal, progress)
    now = tuner.trial((), SAMPLES)
    assert now
    found = tuner.search(now) if tuner.miss(now) > _CLOSE_ENOUGH else []
    halfway = [one for one in found if tuner.miss(one) <= tuner.miss(now) / 2]
    found = list(tuner.confirmed(found[: max(_FEWEST, len(halfway))][:MOST_SUGGESTIONS]))
    return Tuning(scenario, goal, now, tuple(tuner.better(now, found)))


class _Parameters(NamedTuple):
    """What the tuner may vary. The players' own sheets are left alone."""

    placing: list[Parameter]
    """Starts and delays, which need no new tables."""
    first: list[Parameter]
    rest: list[Parameter]
    obstacles: list[Parameter]
    """All of them, whether among the first or the rest."""


def _parameters(scenario: Scenario, goal: Goal) -> _Parameters:
    own = [
        (p, parameter)
        for a, p in parts(scenario).items()
        for parameter in parameters_of(scenario, a, p)[:1]
    ]
    own.sort(key=lambda pair: -pair[1].now)
    finishes = [parameter for part, parameter in own if isinstance(part, Finish)]
    grounds = [parameter for part, parameter in own if isinstance(part, Ground)]
    obstacles = [parameter for part, parameter in own if isinstance(part, Obstacle | Water | Door)]
    sides = side_parameters(scenario)
    if goal.quarry is not None and len(scenario.as_written(Side.QUARRY)) > 1:
        sides += [parameter for part, parameter in own if part == scenario.runners[goal.quarry]]
    placing = [parameter for parameter in sides if parameter.key in _PLACING]
    first = [*(p for p in sides if p not in placing), *finishes[:1], *light_and_weather(scenario)]
    first += [*obstacles[:_OBSTACLES], *grounds[:_GROUNDS]]
    rest = [*finishes[1:], *obstacles[_OBSTACLES:], *grounds[_GROUNDS:]][:_MOST_OTHERS]
    return _Parameters(placing[::-1], first, [strength_parameter(scenario), *rest], obstacles)


class _Tuner:
    """One search. Its effort is counted and not timed, so a slow machine finds the same."""

    def __init__(self, scenario: Scenario, goal: Goal, progress: Progress | None) -> None:
        self._scenario, self._goal, self._variants = scenario, goal, Variants(scenario)
        duel = len(scenario.runners) == 2
        self._samples, self._budget = (SAMPLES, _DUEL) if duel else (SKETCH, _CROWD)
        self._known: dict[tuple[str, int], Escape] = {}
        self._one_solve = 0.0
        self._closest, expected = 1.0, self._budget.search + 2 * self._budget.confirming
        self._progress = progress and (lambda _: progress(min(1, self._variants.work / expected)))

    def miss(self, found: Suggestion) -> float:
        return self._goal.miss(found.escape)

    def better(self, base: Suggestion, found: Iterable[Suggestion]) -> list[Suggestion]:
        """Those that are closer to the goal than `base`, the closest first."""
        helpful = (one for one in found if self.miss(one) <= self.miss(base) - _LEAST_GAIN)
        return sorted(helpful, key=self.miss)

    def trial(self, changes: tuple[Setting, ...], samples: int) -> Suggestion | None:
        """The odds with these changes made, or None if the chase would be invalid."""
        edits = [edit for parameter, value in changes for edit in parameter.edits(value)]
        if (escape := self._known.get(key := (repr(edits), samples))) is None:
            if (other := varied(self._scenario, edits) if edits else self._scenario) is None:
                return None
            escape = self._known[key] = self._variants.escape(other, self._progress, samples)
        self._closest = min(self._closest, self._goal.miss(escape))
        return Suggestion(changes, escape, self._goal.chance(escape))

    def confirmed(self, found: Sequence[Suggestion]) -> Iterator[Suggestion]:
        """The first with its full odds, and as many more as the budget allows."""
        limit = self._variants.work + self._budget.confirming
        for number, one in enumerate(found):
            if self._samples == SAMPLES:
                yield one
            elif not number or self._variants.work < limit:
                yield from filter(None, [self.trial(one.changes, SAMPLES)])

    def search(self, now: Suggestion) -> list[Suggestion]:
        """Try the cheapest and likeliest parameters first, and pairs while nothing is close."""
        self._one_solve = self._variants.work
        if self._samples == SKETCH:
            self._one_solve, self._variants.work = self._one_solve * _TABLES_SHARE, 0.0
        placing, first, rest, obstacles = _parameters(self._scenario, self._goal)
        found = [*self._balanced(), *self._improve(now, placing)]
        found += self._paired(found, placing)
        found += self._improve(now, first[:2])
        found += self._paired(found, placing)
        for end in (0, -1):
            if self._closest > NEAR:
                found += self._with_placing(now, self._weightiest(now, obstacles, end), placing)
        found += self._improve(now, first[2:])
        found += self._paired(found, [*placing, *first[:1]])
        if self._closest > NEAR:
            found += self._improve(now, rest)
            found += self._paired(found, [*placing, *first[:1]])
        return self.better(now, {repr(sorted(one.edits, key=repr)): one for one in found}.values())

    def _affords(self, parameter: Parameter) -> bool:
        """Whether another try fits the budget. Any but a start or a delay needs new tables."""
        limit = self._budget.search if self._closest > NEAR else self._budget.enough
        if parameter.key in _PLACING:
            return self._samples == SAMPLES or self._variants.work <= limit
        return self._variants.work + self._one_solve <= limit

    def _weightiest(self, now: Suggestion, group: list[Parameter], end: int) -> list[Parameter]:
        """The one of many parameters that helps most at one end of its range, if any does.

        They are all changed at once, and then half of them, which takes far fewer solves.
        """

        def gain(some: list[Parameter]) -> float:
            changes = tuple(Setting(parameter, parameter.values[end]) for parameter in some)
            closest = self._closest
            one = self.trial(changes, self._samples) if self._affords(some[0]) else None
            self._closest = closest  # So many changes at once are never suggested.
            return (one.chance - now.chance) * self._sign(now) if one else 0.0

        if not group or (whole := gain(group)) < _TRY_PAIRS_BEYOND:
            return []
        while half := len(group) // 2:
            group = group[:half] if gain(group[:half]) >= whole / 2 else group[half:]
        return group

    def _with_placing(
        self, now: Suggestion, parameters: list[Parameter], placing: list[Parameter]
    ) -> list[Suggestion]:
        """The best values of these parameters. One that overshoots is evened out by a start."""
        found = []
        for parameter in parameters:
            tries = self._tries(now, parameter)
            found.append(self._nearest(tries))
            over = [pair for pair in tries if self._sign(pair[1]) != self._sign(now)]
            if over and self._closest > _TRY_PAIRS_BEYOND:
                found += self._improve(min(over, key=itemgetter(0))[1], placing)
        return found + self._paired(found, placing)

    def _sign(self, base: Suggestion) -> int:
        return 1 if self._goal.wanted > base.chance else -1

    def _balanced(self) -> Iterator[Suggestion]:
        """For a party, new starts for all, so that each runner has about the same chance."""
        scenario, goal = self._scenario, self._goal
        if goal.quarry is None and len(scenario.as_written(Side.QUARRY)) > 1:
            if scenario.players is Side.QUARRY:
                scenario = relentless_if_outnumbered(scenario, goal)
            placed, escape = balance(scenario, goal, self._variants, _BALANCING, self._progress)
            changes = tuple(map(Setting._make, differences(self._scenario, placed)))
            self._closest = min(self._closest, goal.miss(escape))
            yield Suggestion(changes, escape, goal.chance(escape))

    def _paired(self, found: list[Suggestion], others: list[Parameter]) -> list[Suggestion]:
        """The best single change with a second one, unless something is close already."""
        singles = sorted((one for one in found if len(one.changes) == 1), key=self.miss)
        if self._closest <= _TRY_PAIRS_BEYOND or not singles:
            return []
        ((used, _),) = singles[0].changes
        unused = [p for p in others if p.key != used.key or p.settings[0] not in used.settings]
        return self._improve(singles[0], unused)[:2]

    def _improve(self, base: Suggestion, parameters: list[Parameter]) -> list[Suggestion]:
        """The best value of each parameter that helps, as far as the budget goes."""
        return self.better(base, (self._nearest(self._tries(base, each)) for each in parameters))

    def _tries(self, base: Suggestion, parameter: Parameter) -> list[_Try]:
        ways = self._directions(base, parameter)
        return [(0, base), *(one for way in ways for one in self._along(base, parameter, way))]

    def _nearest(self, tried: list[_Try]) -> Suggestion:
        """The one that comes closest. Among near ties, the smallest change wins."""
        closest = min(self.miss(one) for _, one in tried)
        near = (pair for pair in tried if self.miss(pair[1]) <= closest + _CLOSE_ENOUGH)
        return min(near, key=itemgetter(0))[1]

    def _directions(self, base: Suggestion, parameter: Parameter) -> list[tuple[Any, ...]]:
        """The values to search, outward from the present one, in each direction that may help."""
        here = parameter.values.index(parameter.now)
        up, down = parameter.values[here + 1 :], parameter.values[:here][::-1]
        owner = parameter.settings[0][0]
        if parameter.key in (*_PLACING, *_SPEEDS) or owner[-1:] == ("finish",):
            helps = parameter.key == "delay" or owner[0] == "quarry"
            return [up if helps == (self._sign(base) > 0) else down]
        return [up, down]

    def _along(
        self, base: Suggestion, parameter: Parameter, values: Sequence[Any]
    ) -> Iterator[_Try]:
        """Close in on the first value that reaches the goal, or that comes as near as the last."""
        sign, wanted = self._sign(base), self._goal.wanted
        low, short, high, beyond = 0, base.chance, len(values) + 1, None
        # A far slower runner has far more states, so a speed is first tried part of the way.
        step = (len(values) + 1) // 2 if parameter.key in _SPEEDS else len(values)
        while low < step < high and self._affords(parameter):
            one = self.trial((*base.changes, Setting(parameter, values[step - 1])), self._samples)
            if one is None:
                high, step = step, step - 1
                continue
            yield step, one
            if abs(one.chance - self._goal.wanted) <= _STOP_WITHIN:
                return
            if beyond is None and sign * (one.chance - base.chance) < _LEAST_GAIN:
                return
            if beyond is None and step == high - 1:
                wanted = sign * min(sign * wanted, sign * one.chance - _CLOSE_ENOUGH)
            if sign * one.chance >= sign * wanted:
                high, beyond = step, one.chance
            else:
                low, short = step, one.chance
            step = high - 1 if beyond is None else _between(low, high, short, beyond, wanted)


def _between(low: int, high: int, short: float, beyond: float, wanted: float) -> int:
    """The step where the wanted chance should lie, kept off the ends so that the range shrinks."""
    rise = log_odds(beyond) - log_odds(short)
    part = (log_odds(wanted) - log_odds(short)) / rise if rise else 0.5
    return min(max(low + round(min(max(part, 0.2), 0.6) * (high - low)), low + 1), high - 1)
