"""Small changes that bring the chance of escape close to the one asked for."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from attrs import frozen

from chase.odds.answers import Escape, Progress
from chase.planning.chances import escape_of, share, varied
from chase.planning.dials import Dial, dials_of, side_dials, sky_dials
from chase.planning.parts import Address, Edit, Part, parts
from chase.scenario.model import Finish, Ground, Piece, Scenario, extent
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
_OBSTACLES, _GROUNDS = 4, 2
"""How many pieces of each sort are tried, the largest first."""


class Turn(NamedTuple):
    dial: Dial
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
    dials = list(_dials(scenario))
    found = tuner.improve(now, dials, share(progress, 0.03, 1.3))
    if found and tuner.miss(found[0]) > _PAIR_BEYOND:
        others = [dial for dial in dials[:4] if dial is not found[0].turns[0].dial]
        pairs = tuner.improve(found[0], others, share(progress, 4, 5))
        found = sorted(found + pairs[:2], key=tuner.miss)
    halfway = [one for one in found if tuner.miss(one) <= tuner.miss(now) / 2]
    return Tuning(wanted, now, tuple(found[: max(_FEWEST, len(halfway))][:MOST_SUGGESTIONS]))


def _dials(scenario: Scenario) -> Iterator[Dial]:
    """The players' own sheets are left alone."""
    yield from side_dials(scenario)
    everything = parts(scenario).items()
    finishes = [(a, p) for a, p in everything if isinstance(p, Finish)][::-1]
    pieces = [(a, p) for a, p in everything if isinstance(p, Piece) and dials_of(scenario, a, p)]
    pieces.sort(key=lambda pair: -(getattr(pair[1], "height", 0) or extent(pair[1])))
    grounds = [pair for pair in pieces if isinstance(pair[1], Ground)]
    obstacles = [pair for pair in pieces if not isinstance(pair[1], Ground)]
    tried: list[tuple[Address, Part]] = [
        *finishes[:2],
        *obstacles[:_OBSTACLES],
        *grounds[:_GROUNDS],
    ]
    for address, part in tried:
        yield dials_of(scenario, address, part)[0]
    yield from sky_dials(scenario)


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

    def improve(
        self, base: Suggestion, dials: list[Dial], progress: Progress | None
    ) -> list[Suggestion]:
        """The best setting of each dial that is worth turning, the closest first."""
        found = [self._best(base, d, share(progress, n, len(dials))) for n, d in enumerate(dials)]
        better = (one for one in found if self.miss(one) <= self.miss(base) - _WORTH_IT)
        return sorted(better, key=self.miss)

    def _best(self, base: Suggestion, dial: Dial, progress: Progress | None) -> Suggestion:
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

    def _ways(self, base: Suggestion, dial: Dial, here: int) -> list[tuple[Any, ...]]:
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
