"""Sampled odds: many chases run side by side through the same tables.

The nth chase of every question gets the same die for a runner's kth action (common random numbers),
so the difference between two answers is far surer than either of them.
"""

from collections.abc import Callable, Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from chase.engine.lineup import Turn
from chase.odds.arrays import Array
from chase.odds.batch_state import TurnOrder
from chase.odds.move_tables import STAND_STILL
from chase.odds.moves import SampledMoves
from chase.odds.optimal_policy import OptimalPolicy
from chase.odds.results import SKETCH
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
    turn: Turn | None = None
    """For a question about a later moment than the first: the turn at which it joins the run."""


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
        self._weight, self._live = 1 / size, 0
        self._work, self._allowed = 0, _FIRST_WORK

    def run(self, starts: Sequence[Start], order: TurnOrder) -> Sample:
        batch, meter = self._batch, self._batch.tables.meter
        self._values = np.zeros((len(starts), batch.outcomes))
        self._questions = self._lanes = np.zeros(0, np.intp)
        self._waiting: dict[Turn | None, dict[int, Start]] = {}
        for number, start in enumerate(starts):
            self._waiting.setdefault(start.turn, {})[number] = start
        rows = self._joined(starts[0].rows[:, :0], self._waiting.pop(None), order)
        # The last few chases take as many turns as all the rest, and a sketch can do without them.
        stragglers = len(starts) * self._size // 100 if self._size == SKETCH else 0
        while self._waiting or (self._live > stragglers and self._work < _MOST_WORK):
            turn = batch.referee.turn_of(order[0].runner, self._taken[order[0].runner])
            if turn in self._waiting:
                rows = self._joined(rows, self._waiting.pop(turn), order)
            if meter.progress:
                meter.tick(max(batch.share_run(rows), self._work / _MOST_WORK))
            rows = self._thinned(rows)
            self._act(rows, order)
            order = batch.step(order).then
        self._count(rows, self._questions)
        margin = Z95 * sqrt(self._weight) / 2 + self._live * self._weight
        return Sample(self._values, min(1.0, margin), round(1 / self._weight))

    def _joined(self, rows: Array, starts: dict[int, Start], order: TurnOrder) -> Array:
        """The chases so far, and after them those of some more questions."""
        faces = np.random.default_rng(SEED).random(self._size)
        picks = {
            n: it.chances.cumsum()[:-1].searchsorted(faces, "right") for n, it in starts.items()
        }
        new = np.hstack([starts[n].rows.take(pick, axis=1) for n, pick in picks.items()])
        lanes = np.tile(np.arange(self._size), len(starts))
        menus = np.full(len(lanes), STAND_STILL)
        still = SampledMoves(self._batch.tables, new, menus, lanes, self._dice(order[0].runner, 1))
        self._policy.solver.referee.prepare(still, order)
        self._questions = np.append(self._questions, np.repeat(list(starts), self._size))
        self._lanes = np.append(self._lanes, lanes)
        self._live += int(np.count_nonzero(self._batch.going(new)))
        return np.hstack([rows, new])

    def _dice(self, runner: int, stream: int = 0) -> Callable[[], Array]:
        dice = np.random.default_rng((SEED, runner, self._taken[runner], stream))
        return lambda: dice.random(self._size)

    def _act(self, rows: Array, order: TurnOrder) -> None:
        batch, stats, step = self._batch, self._stats, self._batch.step(order)
        if stats and stats.wants_gaps(going := self._live * self._weight):
            stats.record_gaps(rows.compress(batch.going(rows), axis=1), going)
        known, runner = len(batch.states.items), order[0].runner
        self._taken[runner] += 1
        if not self._live:
            return
        menus = self._policy.menus(rows, order)
        moves = SampledMoves(batch.tables, rows, menus, self._lanes, self._dice(runner))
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
        overworked = overworked and not self._waiting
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
