"""The ways that each quarry of a party could start, from the least lead to the most."""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from operator import attrgetter
from typing import NamedTuple

from attrs import evolve

from chase.engine.lineup import Lineup
from chase.engine.units import feet
from chase.scenario import limits
from chase.scenario.model import Runner, Scenario, Side, copies
from chase.scenario.validation import start_of

_MOST_STARTS = 120
_MOST_DELAY, _LATEST_AT_THE_START = 12, 3
_PROGRESS = 0.42
"""About how much of a stride an action is worth in a fork, with its obstacles and falls."""


class Start(NamedTuple):
    """One way to start. Where no one can, as inside a fork, it is further on and later."""

    lead: float
    """The place on the track that it is about as good as. It is below 0 for a late start."""
    feet: Fraction
    delay: int


class Mover(NamedTuple):
    """A quarry that can be moved, or a group that starts together."""

    sheet: Runner
    numbers: list[int]
    starts: list[Start]
    stride: float
    speed: float
    """In feet for each action of the first pursuer."""

    def nearest(self, lead: float) -> int:
        """The index of the start that is most like this lead."""
        after = min(bisect_left(self.starts, lead, key=attrgetter("lead")), len(self.starts) - 1)
        return min(after, max(0, after - 1), key=lambda n: abs(self.starts[n].lead - lead))

    def placed(self, index: int) -> Runner:
        _, start, delay = self.starts[index]
        delay = min(self.sheet.delay + delay, limits.WAITING_ACTIONS)
        return evolve(self.sheet, start=start, delay=delay)


def movers(scenario: Scenario, lineup: Lineup) -> Iterator[Mover]:
    length = float(feet(lineup.track[0].left))
    for sheet in scenario.as_written(Side.QUARRY):
        if not sheet.carried_by:
            numbers = [lineup.track.numbers[copy.name] for copy in copies(sheet)]
            stride = feet(lineup.courses[numbers[0]].stride)
            step = Fraction(max(5, stride // 20 * 5))
            starts = _with_late_starts(starts_along(scenario, step, length), float(stride))
            yield Mover(sheet, numbers, starts, float(stride), speed_of(lineup, numbers[0]))


def speed_of(lineup: Lineup, runner: int) -> float:
    """A runner's top speed, in feet for each action of the first pursuer."""
    course, clock = lineup.courses[runner], lineup.courses[lineup.pursuers[0]].action_time
    return float(feet(max(1, course.stride, course.flight))) * clock / course.action_time


def starts_along(scenario: Scenario, step: Fraction, length: float) -> list[Fraction]:
    """The multiples of `step` where a runner can start. They are further apart on a long track."""
    step *= 1 + int(length / step) // _MOST_STARTS
    places = (n * step for n in range(int(length / step) + 1))
    return [place for place in places if can_start(scenario, place)]


def can_start(scenario: Scenario, place: Fraction) -> bool:
    return not isinstance(start_of(scenario.track, place), str)


def _with_late_starts(places: list[Fraction], stride: float) -> list[Start]:
    """These places, with late starts to stand for those between them and before the first."""
    starts, gain = list[Start](), max(1.0, stride * _PROGRESS)
    for number, place in enumerate(places):
        previous = starts[-1].lead if starts else -_LATEST_AT_THE_START * gain
        near = [it for it in places[number : number + 4] if it < place + gain * 0.85]
        if (actions := min(_MOST_DELAY, ceil((place - previous) / gain))) > 1:
            late = (
                Start(float(it) - n * gain, it, n) for n in range(actions, 0, -1) for it in near
            )
            starts += [it for it in late if it.lead > previous]
        starts.append(Start(float(place), place, 0))
    return starts
