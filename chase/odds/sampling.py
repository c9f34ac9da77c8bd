"""Sampled odds: many chases run side by side through the same tables.

The nth chase of every question gets the same die for a runner's kth action (common random numbers),
so the difference between two answers is far surer than either of them.
"""

from collections.abc import Sequence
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
_FEWEST = 150

# Work is counted, not timed, so that the answer is the same on any machine. A unit is one
# runner in one chase for one action.
_TURN_WORK, _STATE_WORK = 30_000, 20_000
_FIRST_WORK, _LATER_WORK, _MOST_WORK = 10**9, 10**8, 4 * 10**9


class Start(NamedTuple):
    """One question: the chases that it may start from, as columns, and the chance of each."""

    rows: Array
    chances: Array


class Sample(NamedTuple):
    """The result of a sampled run."""

    values: Array
    """For each question, the mean of `Batch.fates`."""
    margin: float
    size: int


class Sampler:
    """One run of several questions. If it takes too much work it goes on with half the chases."""

    def __init__(
        self, policy: OptimalPolicy, size: int, taken: Sequence[int], stats: Statistics | None
    ) -> None:
        """`size` is the chases for each question, and `taken` each runner's actions so far."""
        self._policy, self._batch, self._stats = policy, policy.batch, stats
        self._size, self._taken = size, list(taken)
        self._dice = np.random.default_rng(SEED)
        self._weight, self._live = 1 / size, 0
        self._work, self._allowed = 0, _FIRST_WORK

    def run(self, starts: Sequence[Start], order: TurnOrder) -> Sample:
        batch, meter, faces = self._batch, self._batch.tables.meter, self._dice.random(self._size)
        picks = (start.chances.cumsum()[:-1].searchsorted(faces, "right") for start in starts)
        rows = np.hstack([s.rows.take(p, axis=1) for s, p in zip(starts, picks, strict=True)])
        self._questions, self._lanes = np.divmod(np.arange(rows.shape[1]), self._size)
        self._values = np.zeros((len(starts), batch.outcomes))
        menus = np.full(rows.shape[1], STAND_STILL)
        still = SampledMoves(batch.tables, rows, menus, np.zeros(len(menus)), self._dice)
        self._policy.solver.referee.prepare(still, order)
        self._live = int(np.count_nonzero(batch.going(rows)))
        while self._live and self._work < _MOST_WORK:
            if meter.progress:
                meter.tick(max(batch.share_run(rows), self._work / _MOST_WORK))
            rows = self._thinned(rows)
            self._act(rows, order)
            order = batch.step(order).then
        self._count(rows, self._questions)
        margin = Z95 * sqrt(self._weight) / 2 + self._live * self._weight
        return Sample(self._values, min(1.0, margin), round(1 / self._weight))

    def _act(self, rows: Array, order: TurnOrder) -> None:
        batch, stats, step = self._batch, self._stats, self._batch.step(order)
        if stats and stats.wants_gaps(going := self._live * self._weight):
            stats.record_gaps(rows.compress(batch.going(rows), axis=1), going)
        known, runner = len(batch.states.items), order[0].runner
        self._taken[runner] += 1
        faces = np.random.default_rng((SEED, runner, self._taken[runner])).random(self._size)
        menus = self._policy.menus(rows, order)
        moves = SampledMoves(batch.tables, rows, menus, faces.take(self._lanes), self._dice)
        self._policy.solver.referee.follow(moves, step)
        was, self._live = self._live, int(np.count_nonzero(batch.going(rows)))
        self._work += rows.size + _TURN_WORK + _STATE_WORK * (len(batch.states.items) - known)
        if stats:
            for _, nodes, _ in moves.catches:
                stats.caught(nodes, self._weight)
            stats.ended((was - self._live) * self._weight)
            stats.time += step.elapsed

    def _count(self, rows: Array, questions: Array) -> None:
        for outcome, happened in enumerate(self._batch.fates(rows).T):
            counts = np.bincount(questions[happened], minlength=len(self._values))
            self._values[:, outcome] += counts * self._weight

    def _thinned(self, rows: Array) -> Array:
        """Without the chases that are over, once they are worth the trouble of taking out."""
        overworked = self._work > self._allowed and self._live > 2 * _FEWEST * len(self._values)
        if not overworked and self._live >= 0.85 * rows.shape[1]:
            return rows
        going = self._batch.going(rows)
        self._count(rows.compress(~going, axis=1), self._questions[~going])
        kept = going.nonzero()[0]
        if overworked:
            kept, self._allowed = kept[::2], self._work + _LATER_WORK
            self._weight, self._live = self._weight * self._live / len(kept), len(kept)
        self._questions, self._lanes = self._questions[kept], self._lanes[kept]
        return rows.take(kept, axis=1)
