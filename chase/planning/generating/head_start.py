"""Searching for the pursuer's delay and the quarry's start that give the wanted odds."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from attrs import evolve

from chase.engine.referee import Referee
from chase.engine.track import Track
from chase.odds.forecast import Forecaster
from chase.odds.results import Progress
from chase.planning.generating.arrival_timing import PursuerEntry
from chase.planning.generating.fit_lengths import step_of
from chase.planning.generating.route_timing import PURSUER, QUARRY
from chase.planning.generating.seeded_random import round_stably
from chase.scenario import limits
from chase.scenario.model import Scenario, Style, extent
from rules.figures import Number
from rules.pace import stride

_CLOSE = Fraction(3, 100)
_LEADS = (Fraction(1, 2), Fraction(1, 4), Fraction(3, 4), Fraction(1))
"""The quarry's starts to try, in strides and in order."""


class HeadStartSearch:
    """Tries head starts on one track, and reuses the solver's tables between tries."""

    def __init__(
        self, scenario: Scenario, arrival: PursuerEntry, progress: Progress | None
    ) -> None:
        self._scenario, self._arrival, self._progress = scenario, arrival, progress
        self._track = Track(scenario)
        self.forecaster = cache(self._forecaster_for)
        self._sensible = cache(lambda *head: self.odds(self._started(*head), Style.SENSIBLE))

    def odds(self, started: Scenario, style: Style) -> Fraction:
        """The chance of escape with the quarry in this style, and the pursuer sensible."""
        chase = Referee(Track(started)).start().chase
        return round_stably(self.forecaster(style).escape(chase, self._progress).mean)

    def tuned(self, escape: Fraction) -> Scenario:
        """The scenario with the head start that comes nearest to this chance of escape."""
        tried = []
        for head in self._head_starts(escape):
            tried.append((abs(self._sensible(*head) - escape), head))
            if tried[-1][0] <= _CLOSE:
                break
        return self._started(*min(tried)[1])

    def _head_starts(self, escape: Fraction) -> Iterator[tuple[int, Number]]:
        delay = self._too_short(escape)
        yield from ((delay, 0), (delay + 1, 0))
        room = extent(self._scenario.track[0]) * 2 / 3
        full = stride(self._scenario.runners[QUARRY], self._scenario.pace)
        step = step_of(full, self._scenario.wind)
        for lead in dict.fromkeys(min(room, share * full) // step * step for share in _LEADS):
            yield delay, lead
            if delay > 1 and self._sensible(delay, lead) > escape:
                yield delay - 1, lead

    def _too_short(self, escape: Fraction) -> int:
        """The longest delay that leaves the odds under those asked for, or else 1."""
        low, high, step = 0, limits.WAITING_ACTIONS, 1
        delay = min(self._arrival.delay, high - 1)
        while high - low > 1:
            if self._sensible(delay, 0) < escape:
                low, delay = delay, delay + step
            else:
                high, delay = delay, delay - step
            delay, step = delay if low < delay < high else (low + high) // 2, step * 2
        return max(1, low)

    def _started(self, delay: int, lead: Number) -> Scenario:
        quarry, pursuer = self._scenario.runners
        pursuer = evolve(pursuer, delay=delay, start=self._arrival.start)
        return evolve(self._scenario, runners=(evolve(quarry, start=Fraction(lead)), pursuer))

    def _forecaster_for(self, quarry: Style) -> Forecaster:
        return Forecaster(Referee(self._track), {QUARRY: quarry, PURSUER: Style.SENSIBLE})
