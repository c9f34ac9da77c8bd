"""Sampled odds: many chases run side by side through the same tables."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from chase.odds.arrays import Array
from chase.odds.batch_state import TurnOrder
from chase.odds.move_tables import STAND_STILL
from chase.odds.moves import SampledMoves
from chase.odds.optimal_policy import OptimalPolicy
from chase.odds.statistics import Statistics

SEED = 45
Z95 = 1.96
SAMPLES = 38_416
"""Enough for half a point either way, at 95%, whatever the chance."""
_FEWEST = 150

# Work is counted, not timed, so that the answer is the same on any machine. A unit is one
# runner in one chase for one action.
_TURN_WORK, _STATE_WORK = 30_000, 20_000
_FIRST_WORK, _LATER_WORK, _MOST_WORK = 10**9, 10**8, 4 * 10**9


class Sample(NamedTuple):
    values: Array
    """Every quarry's chance to escape, and then to be put out."""
    margin: float
    size: int


class Sampler:
    """When a chase takes too much work it goes on with half as many, and the margin grows."""

    def __init__(self, policy: OptimalPolicy, stats: Statistics | None = None) -> None:
        self._policy, self._batch, self._stats = policy, policy.batch, stats
        self._dice = np.random.default_rng(SEED)
        self._values = np.zeros(2 * self._batch.fleeing)
        self._weight, self._live = 1 / SAMPLES, SAMPLES
        self._work, self._allowed = 0, _FIRST_WORK

    def run(self, rows: Array, chances: Array, order: TurnOrder) -> Sample:
        """The chases start from the columns of `rows`, each with its chance."""
        batch, meter = self._batch, self._batch.tables.meter
        rows = rows.take(self._dice.choice(len(chances), SAMPLES, p=chances / chances.sum()), 1)
        still = SampledMoves(batch.tables, rows, np.full(SAMPLES, STAND_STILL), self._dice)
        self._policy.solver.referee.prepare(still, order)
        self._live = int(np.count_nonzero(batch.going(rows)))
        while self._live and self._work < _MOST_WORK:
            if meter.progress:
                meter.tick(max(batch.share_run(rows), self._work / _MOST_WORK))
            rows = self._thinned(rows)
            self._act(rows, order)
            order = batch.step(order).then
        self._values += batch.fates(rows).sum(0) * self._weight
        margin = Z95 * sqrt(self._weight) / 2 + self._live * self._weight
        return Sample(self._values, min(1.0, margin), round(1 / self._weight))

    def _act(self, rows: Array, order: TurnOrder) -> None:
        batch, stats, step = self._batch, self._stats, self._batch.step(order)
        if stats and stats.wants_gaps(going := self._live * self._weight):
            stats.record_gaps(rows.compress(batch.going(rows), axis=1), going)
        known = len(batch.states.items)
        moves = SampledMoves(batch.tables, rows, self._policy.menus(rows, order), self._dice)
        self._policy.solver.referee.follow(moves, step)
        was, self._live = self._live, int(np.count_nonzero(batch.going(rows)))
        self._work += rows.size + _TURN_WORK + _STATE_WORK * (len(batch.states.items) - known)
        if stats:
            for _, nodes, _ in moves.catches:
                stats.caught(nodes, self._weight)
            stats.ended((was - self._live) * self._weight)
            stats.time += step.elapsed

    def _thinned(self, rows: Array) -> Array:
        """Without the chases that are over, once they are worth the trouble of taking out."""
        overworked = self._work > self._allowed and self._live > 2 * _FEWEST
        if overworked or self._live < 0.9 * rows.shape[1]:
            going = self._batch.going(rows)
            self._values += self._batch.fates(rows.compress(~going, axis=1)).sum(0) * self._weight
            rows = rows.compress(going, axis=1)
        if overworked:
            rows = rows[:, ::2].copy()
            self._weight, self._live = self._weight * self._live / rows.shape[1], rows.shape[1]
            self._allowed = self._work + _LATER_WORK
        return rows
