"""Small changes that bring the chance of escape close to the one asked for."""

from collections.abc import Callable
from typing import Any, NamedTuple

from attrs import frozen

from chase.odds.results import Escape, Progress
from chase.planning.parameters import Parameter, dials_of, side_dials, sky_dials, strength_dial
from chase.planning.parts import Edit, parts
from chase.planning.scenario_odds import escape_of, share, varied
from chase.scenario.model import Door, Finish, Ground, Obstacle, Scenario, Water
from chase.scenario.values import percent

WANTED = percent(0, 100)
NEAR = 0.05
"""A change that comes this close has done what was asked."""
MOST_SUGGESTIONS = 6
_FEWEST = 3
"""Beyond so many, a change must go at least half of the way to be worth showing."""
_CLOSE_ENOUGH = 0.005
_PAIR_BEYOND = 0.03
_WORTH_IT = 0.01
_OBSTACLES, _GROUNDS, _MOST_OTHERS = 3, 2, 24
"""How many pieces of each sort are tried, the largest first."""


class Turn(NamedTuple):
    dial: Parameter
    value: Any


@frozen
class Suggestion:
    turns: tuple[Turn, ...]
    escape: Escape
    chance: float

    @property
    def edits(self) -> list[Edit]:
        return [edit for dial, value in self.turns for edit in dial.edits(value)]


@frozen
class Tuning:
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
    """For one quarry, or on average. Two changes are paired only where no single one is close."""
    tuner = _Tuner(scenario, wanted, quarry)
    now = tuner.trial((), share(progress, 0, 40))
    assert now
    if tuner.miss(now) <= _CLOSE_ENOUGH:
        return Tuning(wanted, now, ())
    found = tuner.search(now, progress)
    halfway = [one for one in found if tuner.miss(one) <= tuner.miss(now) / 2]
    return Tuning(wanted, now, tuple(found[: max(_FEWEST, len(halfway))][:MOST_SUGGESTIONS]))


def _dials(scenario: Scenario) -> tuple[list[Parameter], list[Parameter]]:
    """Those to try first, and the rest. The players' own sheets are left alone."""
    own = [(p, dial) for a, p in parts(scenario).items() for dial in dials_of(scenario, a, p)[:1]]
    own.sort(key=lambda pair: -pair[1].now)
    finishes = [dial for part, dial in own if isinstance(part, Finish)]
    grounds = [dial for part, dial in own if isinstance(part, Ground)]
    obstacles = [dial for part, dial in own if isinstance(part, Obstacle | Water | Door)]
    first = [*side_dials(scenario), *finishes[:1], *obstacles[:_OBSTACLES], *grounds[:_GROUNDS]]
    rest = [*finishes[1:], *obstacles[_OBSTACLES:], *grounds[_GROUNDS:]]
    return [*first, *sky_dials(scenario)], [strength_dial(scenario), *rest[:_MOST_OTHERS]]


@frozen
class _Tuner:
    scenario: Scenario
    wanted: float
    quarry: int | None

    def miss(self, found: Suggestion) -> float:
        return round(abs(found.chance - self.wanted), 6)

    def trial(self, turns: tuple[Turn, ...], progress: Progress | None) -> Suggestion | None:
        other = varied(self.scenario, [edit for dial, to in turns for edit in dial.edits(to)])
        if other is None:
            return None
        escape = escape_of(other, progress)
        chance = escape.mean if self.quarry is None else escape.fates[self.quarry].escaped
        return Suggestion(turns, escape, chance)

    def search(self, now: Suggestion, progress: Progress | None) -> list[Suggestion]:
        """Each step is taken only if the last has left the mark too far off."""
        first, rest = _dials(self.scenario)
        found = self.improve(now, first, share(progress, 0.05, 1.75))
        if min(map(self.miss, (now, *found))) > NEAR:
            found = sorted(found + self.improve(now, rest, share(progress, 3, 5)), key=self.miss)
        if found and self.miss(found[0]) > _PAIR_BEYOND:
            others = [dial for dial in first[:3] if dial is not found[0].turns[0].dial]
            found += self.improve(found[0], others, share(progress, 4, 5))[:2]
        return sorted(found, key=self.miss)

    def improve(
        self, base: Suggestion, dials: list[Parameter], progress: Progress | None
    ) -> list[Suggestion]:
        """The best setting of each dial that is worth turning, the closest first."""
        found = [self._best(base, d, share(progress, n, len(dials))) for n, d in enumerate(dials)]
        better = (one for one in found if self.miss(one) <= self.miss(base) - _WORTH_IT)
        return sorted(better, key=self.miss)

    def _best(self, base: Suggestion, dial: Parameter, progress: Progress | None) -> Suggestion:
        """Of settings that come about as close, the one nearest to the present."""
        here = dial.values.index(dial.now)
        tried: dict[Any, Suggestion | None] = {dial.now: base}

        def at(value: Any) -> Suggestion | None:
            if value not in tried:
                part = share(progress, min(7, len(tried) - 1), 8)
                tried[value] = self.trial((*base.turns, Turn(dial, value)), part)
            return tried[value]

        for way in self._ways(base, dial, here):
            self._search(base, list(way), at)
        settings = [(abs(dial.values.index(v) - here), one) for v, one in tried.items() if one]
        closest = min(self.miss(one) for _, one in settings)
        near = (pair for pair in settings if self.miss(pair[1]) <= closest + _CLOSE_ENOUGH)
        return min(near, key=lambda pair: pair[0])[1]

    def _ways(self, base: Suggestion, dial: Parameter, here: int) -> list[tuple[Any, ...]]:
        """The values outward from the present one: only one way, where it is plain which."""
        up, down = dial.values[here + 1 :], dial.values[:here][::-1]
        owner = dial.settings[0][0]
        if dial.key.name in ("start", "delay", "spd", "move") or owner[-1:] == ("finish",):
            helps = dial.key.name == "delay" or owner[0] == "quarry"
            return [up if helps == (self.wanted > base.chance) else down]
        return [up, down]

    def _search(
        self, base: Suggestion, way: list[Any], at: Callable[[Any], Suggestion | None]
    ) -> None:
        """Halve the way to the first value that passes the mark, or does all that this dial can."""
        while way and at(way[-1]) is None:
            way.pop()
        sign = 1 if self.wanted > base.chance else -1
        if not way or (far := at(way[-1])) is None or sign * (far.chance - base.chance) < _WORTH_IT:
            return
        mark = min(sign * self.wanted, sign * far.chance - _CLOSE_ENOUGH)
        low, high = 0, len(way) - 1
        while low < high:
            middle = at(way[(low + high) // 2])
            if middle and sign * middle.chance >= mark:
                high = (low + high) // 2
            else:
                low = (low + high) // 2 + 1
