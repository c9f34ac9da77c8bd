"""Sampled odds: many chases run side by side through the same tables."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from chase.odds.arrays import Array
from chase.odds.batch_state import Clock
from chase.odds.moves import Drawn
from chase.odds.optimal_policy import OptimalPolicy
from chase.odds.tally import Tally

SEED = 45
_Z95 = 1.96
SAMPLES = 38_416
"""Enough for half a point either way, at 95%, whatever the chance."""
_FEWEST = 150

# Work is counted, not timed, so that the answer is the same on any machine. A unit is one
# runner in one chase for one action.
_TURN_WORK, _STANDING_WORK = 30_000, 20_000
_FIRST_WORK, _LATER_WORK, _MOST_WORK = 10**9, 10**8, 4 * 10**9


class Sample(NamedTuple):
    values: Array
    """Every quarry's chance to escape, and then to be put out."""
    margin: float
    size: int


class Sampler:
    """When a chase takes too much work it goes on with half as many, and the margin grows."""

    def __init__(self, strategist: OptimalPolicy, tally: Tally | None = None) -> None:
        self._strategist, self._cast, self._tally = strategist, strategist.cast, tally
        self._dice = np.random.default_rng(SEED)
        self._values = np.zeros(2 * self._cast.fleeing)
        self._weight, self._live = 1 / SAMPLES, SAMPLES
        self._work, self._allowed = 0, _FIRST_WORK

    def run(self, rows: Array, chances: Array, clock: Clock) -> Sample:
        """The chases start from the columns of `rows`, each with its chance."""
        cast, meter = self._cast, self._cast.tables.meter
        rows = rows.take(self._dice.choice(len(chances), SAMPLES, p=chances / chances.sum()), 1)
        self._live = int(np.count_nonzero(cast.going(rows)))
        while self._live and self._work < _MOST_WORK:
            if meter.progress:
                meter.tick(max(cast.share_run(rows), self._work / _MOST_WORK))
            rows = self._thinned(rows)
            self._act(rows, clock)
            clock = cast.tick(clock).then
        self._values += cast.fates(rows).sum(0) * self._weight
        margin = _Z95 * sqrt(self._weight) / 2 + self._live * self._weight
        return Sample(self._values, min(1.0, margin), round(1 / self._weight))

    def _act(self, rows: Array, clock: Clock) -> None:
        cast, tally, tick = self._cast, self._tally, self._cast.tick(clock)
        if tally and tally.wants_a_look(going := self._live * self._weight):
            tally.look(rows.compress(cast.going(rows), axis=1), going)
        known = len(cast.standings.items)
        moves = Drawn(cast.tables, rows, self._strategist.menus(rows, clock), self._dice)
        self._strategist.solver.marshal.follow(moves, tick)
        was, self._live = self._live, int(np.count_nonzero(cast.going(rows)))
        self._work += rows.size + _TURN_WORK + _STANDING_WORK * (len(cast.standings.items) - known)
        if tally:
            for _, nodes in moves.catches:
                tally.caught(nodes, self._weight)
            tally.ended((was - self._live) * self._weight)
            tally.time += tick.elapsed

    def _thinned(self, rows: Array) -> Array:
        """Without the chases that are over, once they are worth the trouble of taking out."""
        overworked = self._work > self._allowed and self._live > 2 * _FEWEST
        if overworked or self._live < 0.9 * rows.shape[1]:
            going = self._cast.going(rows)
            self._values += self._cast.fates(rows.compress(~going, axis=1)).sum(0) * self._weight
            rows = rows.compress(going, axis=1)
        if overworked:
            rows = rows[:, ::2].copy()
            self._weight, self._live = self._weight * self._live / rows.shape[1], rows.shape[1]
            self._allowed = self._work + _LATER_WORK
        return rows
