"""Balancing a party: a start for each quarry, and an entry for the pursuers, that meet a goal.

Starts and delays change only a chase's first state, so one set of tables answers every try.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import log
from typing import NamedTuple

import numpy as np
from attrs import evolve

from chase.engine.referee import Referee
from chase.engine.units import feet
from chase.odds.arrays import Array
from chase.odds.forecast import Forecaster
from chase.odds.results import Escape, Progress
from chase.planning.goal import Goal
from chase.scenario import limits
from chase.scenario.model import Runner, Scenario, Side, copies
from chase.scenario.validation import start_of

_FEW_SAMPLES = 600
"""Four points either way. Every try gets the same dice, so their differences are far surer."""
_GOOD = 0.025
"""The search stops at this miss, which leaves room for the error of so few samples."""
_STEPS, _POLISHES = 7, 3
_ENTRIES = (0, Fraction(1, 4), Fraction(1, 2))
"""The shares of the track that the pursuers may skip, in the order that they are tried."""
_MOST_STARTS = 120


class Placing(NamedTuple):
    """Where everyone starts."""

    starts: tuple[int, ...]
    """For each quarry that can be moved, an index into its possible starts."""
    delay: int
    """Of the first pursuer to come on. The others keep their distance behind it."""
    entry: Fraction
    """The feet by which the pursuers' starts are moved on."""


class _Mover(NamedTuple):
    """A quarry that can be moved, or a group that starts together."""

    sheet: Runner
    numbers: list[int]
    starts: list[Fraction]
    stride: float
    speed: float
    """In feet for each action of the first pursuer."""

    def nearest(self, place: float) -> int:
        after = min(bisect_left(self.starts, place), len(self.starts) - 1)
        return min(after, max(0, after - 1), key=lambda n: abs(self.starts[n] - place))


class Balancer:
    """Searches for the placing that comes nearest to a goal."""

    def __init__(
        self, forecaster: Forecaster, goal: Goal, progress: Progress | None = None
    ) -> None:
        self._forecaster, self._goal, self._progress = forecaster, goal, progress
        self._referee = referee = forecaster.referee
        self._scenario = referee.scenario
        self._length = float(feet(referee.track[0].left))
        self._first_delay = min(referee.runners[n].delay for n in referee.pursuers)
        self._movers = list(_movers(referee))
        self.tried: dict[Placing, Escape] = {}

    def best(self) -> Placing:
        return min(self.tried, key=self._loss_of)

    def search(self, entries: int = len(_ENTRIES)) -> Placing:
        """Try each entry for the pursuers in turn, until the goal is met."""
        for entry in list(self._entries())[:entries]:
            placing = self._stepped(self._first_guess(entry))
            self.polish(placing)
            if self.is_good(self.best()):
                break
        return self.best()

    def is_good(self, placing: Placing) -> bool:
        return self._goal.miss(self.tried[placing]) <= _GOOD

    def scenario(self, placing: Placing) -> Scenario:
        """The scenario with everyone placed so."""
        starts = {m.sheet.name: m.starts[n] for m, n in zip(self._movers, placing[0], strict=True)}

        def placed(sheet: Runner) -> Runner:
            if sheet.side is Side.QUARRY or sheet.carried_by:
                return evolve(sheet, start=starts.get(sheet.name, sheet.start))
            delay = min(sheet.delay - self._first_delay + placing.delay, limits.WAITING_ACTIONS)
            return evolve(sheet, delay=delay, start=sheet.start + placing.entry)

        written = self._scenario.as_written()
        return evolve(self._scenario, runners=tuple(c for r in written for c in copies(placed(r))))

    def polish(self, placing: Placing) -> None:
        """Move one runner at a time, and then make the moves that should work best together."""
        for _ in range(_POLISHES):
            self._try([placing])
            if self.is_good(placing):
                return
            moves = list(self._neighbours(placing))
            self._try(moves)
            self._try(combined := list(self._combined(placing, moves)))
            if (best := min([placing, *moves, *combined], key=self._loss_of)) == placing:
                return
            placing = best

    def _entries(self) -> Iterator[Fraction]:
        """Pursuers that are too slow for the fastest quarry try a short cut first."""
        starts = _starts(self._scenario, Fraction(10), self._length)
        now = [self._scenario.runners[number].start for number in self._referee.pursuers]
        valid = [e for e in starts if all(_can_start(self._scenario, e + own) for own in now)]
        found = (min(valid, key=lambda e: abs(e - part * self._length)) for part in _ENTRIES)
        yield from dict.fromkeys(found)

    def _first_guess(self, entry: Fraction) -> Placing:
        """The best of several delays, with each quarry placed so that it just stays ahead."""
        referee = self._referee
        pace = max(_speed(referee, number) for number in referee.pursuers)
        joins = float(entry + min(referee.runners[number].start for number in referee.pursuers))
        fastest, run = max(mover.speed for mover in self._movers), (self._length - joins) / pace
        delay = max(joins / fastest, self._length / fastest - run)
        starts = tuple(
            m.nearest(max(joins - m.speed * delay, self._length - m.speed * (delay + run)))
            for m in self._movers
        )
        delays = dict.fromkeys(max(1, round(delay * part) + more) for part, more in _DELAYS)
        self._try(
            guesses := [Placing(starts, min(d, limits.WAITING_ACTIONS), entry) for d in delays]
        )
        return min(guesses, key=lambda guess: abs(self._errors(self._chances(guess)).sum()))

    def _stepped(self, placing: Placing) -> Placing:
        """Move every quarry at once, by steps that shrink each time that it overshoots."""
        gains, last = np.ones(len(self._movers)), np.zeros(len(self._movers))
        path = [placing]
        for _ in range(_STEPS):
            if self.is_good(placing):
                break
            chances = self._chances(placing)
            errors = self._errors(chances)
            gains *= np.where(errors * last < 0, 0.5, np.where(last == 0, 1.0, 1.25))
            odds = [_log_odds(p - e) - _log_odds(p) for p, e in zip(chances, errors, strict=False)]
            places = [
                float(mover.starts[n]) + gain * short * mover.stride
                for mover, n, gain, short in zip(
                    self._movers, placing.starts, gains, odds, strict=True
                )
            ]
            placing, last = self._on_the_track(placing, places), errors
            self._try([placing])
            path.append(placing)
        return min(path, key=self._loss_of)

    def _on_the_track(self, placing: Placing, places: Sequence[float]) -> Placing:
        """Where a quarry would be off either end of the track, change the delay instead."""
        pairs = list(zip(self._movers, places, strict=True))
        behind = max(-place / mover.speed for mover, place in pairs)
        beyond = max((place - float(mover.starts[-1])) / mover.speed for mover, place in pairs)
        wait = placing.delay + round(max(0, beyond)) - round(max(0, behind))
        delay = min(max(0, wait), limits.WAITING_ACTIONS)
        starts = (m.nearest(place - m.speed * (delay - placing.delay)) for m, place in pairs)
        return self._not_level(Placing(tuple(starts), delay, placing.entry))

    def _not_level(self, placing: Placing) -> Placing:
        """A file may not start a quarry level with a pursuer that has no delay."""
        if placing.delay:
            return placing
        taken = {self._scenario.runners[n].start + placing.entry for n in self._referee.pursuers}

        def clear(mover: _Mover, n: int) -> int:
            free = (
                m for m in (*range(n, len(mover.starts)), *range(n)) if mover.starts[m] not in taken
            )
            return next(free, n)

        return placing._replace(starts=tuple(map(clear, self._movers, placing.starts)))

    def _neighbours(self, placing: Placing) -> Iterator[Placing]:
        """Each quarry moved a little or a lot, mostly in the direction that it needs."""
        errors = self._errors(self._chances(placing))
        for which, (mover, error) in enumerate(zip(self._movers, errors, strict=True)):
            way = -1 if error > 0 else 1
            for step in (1, 2, 4) if abs(error) > _GOOD * 2 else (1,):
                if 0 <= (n := placing.starts[which] + way * step) < len(mover.starts):
                    starts = (*placing.starts[:which], n, *placing.starts[which + 1 :])
                    yield self._not_level(placing._replace(starts=starts))
        delay = placing.delay + (-1 if errors.sum() > 0 else 1)
        if 0 <= delay <= limits.WAITING_ACTIONS:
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
            starts = (self._referee.start(self.scenario(each).runners).chase for each in new)
            done = len(self.tried) / (len(self.tried) + 40)
            tick = self._progress
            questions = [[(1.0, chase)] for chase in starts]
            found = self._forecaster.compare(
                questions, tick and (lambda _: tick(done)), _FEW_SAMPLES
            )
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


_DELAYS = ((0.7, 0), (1, 0), (1, 1), (1, 2), (1.2, 3))


def _movers(referee: Referee) -> Iterator[_Mover]:
    scenario, length = referee.scenario, float(feet(referee.track[0].left))
    for sheet in scenario.as_written(Side.QUARRY):
        if not sheet.carried_by:
            numbers = [referee.track.numbers[copy.name] for copy in copies(sheet)]
            stride = feet(referee.courses[numbers[0]].stride)
            starts = _starts(scenario, Fraction(max(5, stride // 20 * 5)), length)
            yield _Mover(sheet, numbers, starts, float(stride), _speed(referee, numbers[0]))


def _speed(referee: Referee, runner: int) -> float:
    course, clock = referee.courses[runner], referee.courses[referee.pursuers[0]].action_time
    return float(feet(max(1, course.stride, course.flight))) * clock / course.action_time


def _starts(scenario: Scenario, step: Fraction, length: float) -> list[Fraction]:
    """The multiples of `step` where a runner can start. They are further apart on a long track."""
    step *= 1 + int(length / step) // _MOST_STARTS
    places = (n * step for n in range(int(length / step) + 1))
    return [place for place in places if _can_start(scenario, place)]


def _can_start(scenario: Scenario, place: Fraction) -> bool:
    return not isinstance(start_of(scenario.track, place), str)


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 0.03), 0.97)
    return log(chance / (1 - chance))
