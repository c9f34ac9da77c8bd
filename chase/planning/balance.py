"""Balancing a party: a start for each quarry, and an entry for the pursuers, that meet a goal.

Starts and delays change only a chase's first state, so one set of tables answers every try.
"""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import cycle
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from attrs import evolve

from chase.engine.units import feet
from chase.odds.arrays import Array
from chase.odds.results import ROUGH, SKETCH, Escape, Progress
from chase.planning.goal import Goal, log_odds
from chase.planning.scenario_odds import Variants
from chase.planning.starts import Mover, can_start, movers, speed_of, starts_along
from chase.scenario import limits
from chase.scenario.model import Runner, Scenario, Side, copies

_GOOD = 0.03
"""The search stops at this miss, which leaves room for the error of so few samples."""
_FAIR = 0.035
"""With this miss, it is not worth starting again from another entry."""
_SURE = 0.044
"""With this miss, a full sample will very likely meet the goal."""
_FIRST_SHARE = 0.55
"""Of the budget, for the pursuers as they are."""
_STEPS, _FINALISTS = 3, 4
_PROGRESS = 0.85
"""A round of the search has got somewhere if it cuts the loss to this share."""
_REACHES = ((1, 2, 4, 7), (-1, 1, 3, 6, 10), (-2, 1, 2, 5, 14))
"""For each round of polishing, how many starts along a runner that is well off is moved."""
_ENTRIES, _SHORT_CUT_FIRST = (0, 0.25, 0.5), (0.25, 0, 0.5)
"""The shares of the track that the pursuers may skip, in the order that they are tried."""
_TOO_SLOW = 0.8
_LATER = (-1, 0, 1, 3, 5)
"""The actions that are added to the pursuers' reckoned delay, for a first guess."""
_SIZES = (0.5, 1.0, 1.8)
"""Each step is tried at these sizes in one batch, which costs little more than one try."""
_SPARE_PURSUERS = 1.2
"""A pursuer leaves with its catch, so a chase needs this many for each catch that is expected."""


class Placing(NamedTuple):
    """Where everyone starts."""

    starts: tuple[int, ...]
    """For each quarry that can be moved, an index into its possible starts."""
    delay: int
    """Of the first pursuer to come on. The others keep their distance behind it."""
    entry: Fraction
    """The feet by which the pursuers' starts are moved on."""


def pursuers_needed(quarry: int, goal: Goal) -> int:
    """How many pursuers it takes to catch as many of a party as the goal expects."""
    each = goal.wanted ** (1 / quarry) if goal.everyone else goal.wanted
    return max(1, ceil(quarry * (1 - each) * _SPARE_PURSUERS))


def relentless_if_outnumbered(scenario: Scenario, goal: Goal) -> Scenario:
    """The scenario with pursuers that go on after a catch, if the goal needs that."""
    pursuers = [scenario.runners[number] for number in scenario.on(Side.PURSUER)]
    needed = min(pursuers_needed(quarry := len(scenario.on(Side.QUARRY)), goal), quarry)
    if len(pursuers) >= needed or any(runner.relentless for runner in pursuers):
        return scenario
    return _with_pursuers(scenario, relentless=True)


def balance(
    scenario: Scenario, goal: Goal, variants: Variants, budget: float, progress: Progress | None
) -> tuple[Scenario, Escape]:
    """The scenario placed as near to the goal as was found, with its rough odds.

    Nothing new is begun once `variants` has done `budget` work. If starts alone do not meet the
    goal, the pursuers are made relentless, or else sent after the runner that is safest.
    """
    free = _Balancer(scenario, goal, variants, budget * _FIRST_SHARE, progress)
    free.search()
    found = [free.result()]
    for other in _other_hunts(scenario, found[0][1]):
        if any(goal.miss(escape) <= _SURE for _, escape in found) or variants.work > budget:
            break
        limit = min(budget, variants.work + budget * (1 - _FIRST_SHARE) * 0.7)
        again = _Balancer(other, goal, variants, limit, progress)
        again.polish(again.stepped(free.best()), patience=3)
        found.append(again.result())
    return min(found, key=lambda pair: goal.miss(pair[1]))


def _other_hunts(scenario: Scenario, escape: Escape) -> Iterator[Scenario]:
    """The scenario with its pursuers going about it in another way."""
    if scenario.players is Side.QUARRY and not any(it.relentless for it in scenario.runners):
        yield _with_pursuers(scenario, relentless=True)
    safest = scenario.runners[max(escape.fates, key=lambda n: escape.fates[n].escaped)]
    yield _with_pursuers(scenario, target=safest.group or safest.name)


def _with_pursuers(scenario: Scenario, **keys: Any) -> Scenario:
    return _changed(scenario, lambda it: evolve(it, **keys) if it.side is Side.PURSUER else it)


def _changed(scenario: Scenario, change: Callable[[Runner], Runner]) -> Scenario:
    """The scenario with each runner changed. A group is changed as one, and stays a group."""
    written = map(change, scenario.as_written())
    return evolve(scenario, runners=tuple(copy for runner in written for copy in copies(runner)))


class _Balancer:
    """Searches for the placing that comes nearest to a goal."""

    def __init__(
        self,
        scenario: Scenario,
        goal: Goal,
        variants: Variants,
        budget: float,
        progress: Progress | None,
    ) -> None:
        self._scenario, self._goal, self._variants = scenario, goal, variants
        self._budget, self._progress = budget, progress
        self._referee = referee = variants.forecaster(scenario).referee
        self._length = float(feet(referee.track[0].left))
        self._first_delay = min(scenario.runners[n].delay for n in referee.pursuers)
        self._movers = list(movers(scenario, referee))
        self._pace = max(speed_of(referee, number) for number in referee.pursuers)
        self._fastest = max(mover.speed for mover in self._movers)
        self.tried: dict[Placing, Escape] = {}

    def best(self) -> Placing:
        return min(self.tried, key=self._loss_of)

    def result(self) -> tuple[Scenario, Escape]:
        """The best of the likeliest few. They are sampled again, since a search favours luck."""
        few = list(map(self.scenario, sorted(self.tried, key=self._loss_of)[:_FINALISTS]))
        found = zip(few, self._variants.compare(few, self._progress, ROUGH), strict=True)
        return min(found, key=lambda pair: self._goal.miss(pair[1]))

    def spent(self) -> bool:
        return self._variants.work > self._budget

    def search(self) -> None:
        """Try each entry for the pursuers in turn, until the goal is met."""
        for entry in self._entries():
            self.polish(self.stepped(self._first_guess(entry)))
            if self._goal.miss(self.tried[self.best()]) <= _FAIR or self.spent():
                return

    def is_good(self, placing: Placing) -> bool:
        return self._goal.miss(self.tried[placing]) <= _GOOD

    def scenario(self, placing: Placing) -> Scenario:
        """The scenario with everyone placed so."""
        moved = {
            m.sheet.name: m.placed(n) for m, n in zip(self._movers, placing.starts, strict=True)
        }

        def placed(sheet: Runner) -> Runner:
            if sheet.side is Side.QUARRY or sheet.carried_by:
                return moved.get(sheet.name, sheet)
            delay = min(sheet.delay - self._first_delay + placing.delay, limits.WAITING_ACTIONS)
            return evolve(sheet, delay=delay, start=sheet.start + placing.entry)

        return _changed(self._scenario, placed)

    def polish(self, placing: Placing, patience: int = 2) -> None:
        """Move one runner at a time, and then make the moves that should work best together."""
        self._try([placing])
        reaches, idle = cycle(_REACHES), 0
        while idle < patience and not (self.is_good(placing) or self.spent()):
            before, reach = self._loss_of(placing), next(reaches)
            self._try(moves := list(self._neighbours(placing, reach)))
            self._try(combined := list(self._combined(placing, moves)))
            placing = min([placing, *moves, *combined], key=self._loss_of)
            idle = 0 if self._loss_of(placing) < before * _PROGRESS else idle + 1

    def _entries(self) -> Iterator[Fraction]:
        """Pursuers that are too slow for the fastest quarry try a short cut first."""
        starts = starts_along(self._scenario, Fraction(10), self._length)
        now = [self._scenario.runners[number].start for number in self._referee.pursuers]
        valid = [e for e in starts if all(can_start(self._scenario, e + own) for own in now)]
        parts = _SHORT_CUT_FIRST if self._pace < _TOO_SLOW * self._fastest else _ENTRIES
        found = (min(valid, key=lambda e: abs(e - part * self._length)) for part in parts)
        yield from dict.fromkeys(found)

    def _first_guess(self, entry: Fraction) -> Placing:
        """The best of several delays, with each quarry placed so that it just stays ahead."""
        runners, fastest = self._scenario.runners, self._fastest
        joins = float(entry + min(runners[number].start for number in self._referee.pursuers))
        run = (self._length - joins) / self._pace
        delay = max(joins / fastest, self._length / fastest - run)
        starts = tuple(
            m.nearest(max(joins - m.speed * delay, self._length - m.speed * (delay + run)))
            for m in self._movers
        )
        delays = dict.fromkeys(max(1, round(delay) + more) for more in _LATER)
        self._try(
            guesses := [Placing(starts, min(d, limits.WAITING_ACTIONS), entry) for d in delays]
        )
        return min(guesses, key=lambda guess: abs(self._errors(self._chances(guess)).sum()))

    def stepped(self, placing: Placing) -> Placing:
        """Move every quarry at once, by steps that shrink each time that it overshoots."""
        self._try([placing])
        gains, path = np.ones(len(self._movers)), [placing]
        strides = np.array([mover.stride for mover in self._movers])
        for _ in range(_STEPS):
            if self.is_good(placing) or self.spent():
                break
            chances = self._chances(placing)
            errors = self._errors(chances)
            short = [log_odds(p - e) - log_odds(p) for p, e in zip(chances, errors, strict=False)]
            steps = gains * short * strides
            places = np.array(
                [m.starts[n].lead for m, n in zip(self._movers, placing.starts, strict=True)]
            )
            tries = {self._on_the_track(placing, places + size * steps): size for size in _SIZES}
            evened = places + (steps - np.mean(steps / strides) * strides) / 2
            tries |= dict.fromkeys(self._delayed(self._on_the_track(placing, evened), errors), 1.0)
            self._try(tries)
            placing = min(tries, key=self._loss_of)
            overshot = errors * self._errors(self._chances(placing)) < 0
            gains *= np.where(overshot, 0.6, 1.2) * tries[placing] ** 0.5
            path.append(placing)
            if self._loss_of(placing) > self._loss_of(path[-2]) * _PROGRESS:
                break
        return min(path, key=self._loss_of)

    def _on_the_track(self, placing: Placing, places: Array) -> Placing:
        """Where a quarry would be off either end of the track, change the delay instead."""
        pairs = list(zip(self._movers, places, strict=True))
        behind = max(-place / mover.speed for mover, place in pairs)
        beyond = max((place - mover.starts[-1].lead) / mover.speed for mover, place in pairs)
        change = max(round(beyond), -round(max(0, behind)))
        delay = min(max(min(1, placing.delay), placing.delay + change), limits.WAITING_ACTIONS)
        starts = (m.nearest(place - m.speed * (delay - placing.delay)) for m, place in pairs)
        return self._not_level(Placing(tuple(starts), delay, placing.entry))

    def _not_level(self, placing: Placing) -> Placing:
        """A file may not start a quarry level with a pursuer that has no delay."""
        if placing.delay:
            return placing
        taken = {self._scenario.runners[n].start + placing.entry for n in self._referee.pursuers}

        def clear(mover: Mover, n: int) -> int:
            free = (
                m
                for m in (*range(n, len(mover.starts)), *range(n))
                if mover.starts[m].feet not in taken
            )
            return next(free, n)

        return placing._replace(starts=tuple(map(clear, self._movers, placing.starts)))

    def _neighbours(self, placing: Placing, reach: tuple[int, ...]) -> Iterator[Placing]:
        """Each quarry moved a little or a lot, mostly in the direction that it needs."""
        errors = self._errors(self._chances(placing))
        for which, (mover, error) in enumerate(zip(self._movers, errors, strict=True)):
            way = -1 if error > 0 else 1
            for step in reach if abs(error) > _GOOD * 3 else (1,):
                if 0 <= (n := placing.starts[which] + way * step) < len(mover.starts):
                    starts = (*placing.starts[:which], n, *placing.starts[which + 1 :])
                    yield self._not_level(placing._replace(starts=starts))
        yield from self._delayed(placing, errors)

    def _delayed(self, placing: Placing, errors: Array) -> Iterator[Placing]:
        """Other delays. Some are far off, since a little changes nothing while catches are sure."""
        way = -1 if errors.mean() > 0 else 1
        for step in (1, 2, 4) if abs(errors.mean()) > _GOOD * 2 else (1,):
            delay = min(max(0, placing.delay + way * step), limits.WAITING_ACTIONS)
            yield self._not_level(placing._replace(delay=delay))

    def _combined(self, placing: Placing, moves: list[Placing]) -> Iterator[Placing]:
        """Take one move after another, on the assumption that their effects add up."""
        base = self._chances(placing)
        left, expected, fields = list(moves), base, np.array([*placing.starts, placing.delay])
        changes = {move: np.array([*move.starts, move.delay]) - fields for move in moves}
        while left:
            after = {move: expected + self._chances(move) - base for move in left}
            best = min(left, key=lambda move: self._loss(after[move]))
            if self._loss(after[best]) >= self._loss(expected):
                return
            expected, fields = after[best], fields + changes[best]
            left = [move for move in left if not (changes[move] * changes[best]).any()]
            *starts, delay = fields.tolist()
            yield self._not_level(Placing(tuple(starts), delay, placing.entry))

    def _try(self, placings: Iterable[Placing]) -> None:
        if new := [placing for placing in dict.fromkeys(placings) if placing not in self.tried]:
            found = self._variants.compare(list(map(self.scenario, new)), self._progress, SKETCH)
            self.tried.update(zip(new, found, strict=True))

    def _chances(self, placing: Placing) -> Array:
        """Each mover's chance of escape, and last the chance that everyone gets away."""
        escape = self.tried[placing]
        own = (np.mean([escape.fates[n].escaped for n in m.numbers]) for m in self._movers)
        return np.array([*own, escape.all_escape]).round(9)

    def _errors(self, chances: Array) -> Array:
        """By how much each mover is too safe. With `everyone` as the goal, they share the risk."""
        own, wanted = chances[:-1], self._goal.wanted
        if self._goal.everyone:
            wanted = own.mean() + (wanted - chances[-1]) / len(own) ** 0.5
        errors: Array = own - wanted
        return errors

    def _loss(self, chances: Array) -> float:
        errors = self._errors(chances)
        worst = float(abs(errors).max()) * (0.4 if self._goal.everyone else 1)
        return float((errors**2).mean() / 2 + worst**2 + 3 * errors.mean() ** 2)

    def _loss_of(self, placing: Placing) -> float:
        return self._loss(self._chances(placing))
