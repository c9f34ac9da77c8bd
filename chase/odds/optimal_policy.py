"""Best play: each choice is weighed in a duel with the nearest foe."""

from functools import cache

import numpy as np

from chase.engine.action import Choice
from chase.engine.state import ChaseState
from chase.odds.arrays import Array, fingerprints
from chase.odds.backward_induction import TIE
from chase.odds.batch_state import Batch, TurnOrder, timed
from chase.odds.exact import Budget, Solver
from chase.odds.move_tables import Tables
from chase.odds.moves import AllMoves

_DUELS_IN_A_CROWD = Budget(states=250_000, runner_states=4_000)


class OptimalPolicy:
    """The choices of every runner, including those whose style is `best`."""

    def __init__(self, tables: Tables) -> None:
        self._tables, referee = tables, tables.referee
        self.batch = Batch(tables, referee.quarry, referee.pursuers)
        self._duel = cache(self._duel_of)
        duel = self.batch.fleeing == 1 and self.batch.size == 2
        self.solver = self._duel(*self.batch.runners) if duel else Solver(self.batch, self.menus)
        self.gave_way = False
        """Whether a duel has proved too large, so that a runner chose as `sensible` would."""
        self._left = None if duel else _DUELS_IN_A_CROWD
        """What the odds of a crowd may still spend on duels."""

    def choose(self, chase: ChaseState, runner: int) -> Choice:
        batch = self.batch
        self._left, left = None, self._left
        try:
            rows, order = batch.rows([chase]), batch.turn_order(chase)
            menu = self._decided(rows, order, batch.row_of[runner])[0]
        finally:
            self._left = left
        choice: Choice = self._tables.menus[menu].choices[0]
        return choice

    def menus(self, rows: Array, order: TurnOrder) -> Array:
        """A menu of one choice for each chase."""
        return self._decided(rows, order, self.batch.step(order).row)

    def _decided(self, rows: Array, order: TurnOrder, row: int) -> Array:
        batch, menus = self.batch, self.batch.menus(rows, row)
        if not batch.is_best(batch.runners[row]):
            return menus
        ranks, unsure = np.zeros_like(menus), (self._tables.breadth(menus) > 1).nonzero()[0]
        if self._left and self.gave_way:
            return self._tables.only(menus, ranks)
        foes, threatened = batch.foe(rows.take(unsure, axis=1), row)
        for foe in np.bincount(foes[threatened]).nonzero()[0].tolist():
            which = unsure[threatened & (foes == foe)]
            ranks[which] = self._against(row, foe, rows.take(which, axis=1), order, menus[which])
        return self._tables.only(menus, ranks)

    def _against(self, row: int, foe: int, rows: Array, order: TurnOrder, menus: Array) -> Array:
        """The rank of the best choice in each chase, as if no one else were in it."""
        quarry, pursuer = sorted((row, foe))
        duel = self._duel(self.batch.runners[quarry], self.batch.runners[pursuer])
        rows = rows[[quarry, pursuer, self.batch.size + quarry][: duel.batch.height]]
        duel.batch.forget_trails(rows)
        prints = fingerprints(np.vstack([rows, menus]))
        _, firsts, which = np.unique(prints, return_index=True, return_inverse=True)
        turns = [turn for turn in order if turn.runner in duel.batch.row_of]
        while (turn := min(turns)).runner != self.batch.runners[row]:
            # Asked out of turn, it chooses as if its turn had come with the foe where it is.
            later = turn.time + self._tables.referee.courses[turn.runner].action_time
            turns[turns.index(turn)] = turn._replace(time=later)
        return self._weigh(duel, rows[:, firsts], timed(turns), menus[firsts])[which]

    def _weigh(self, duel: Solver, rows: Array, order: TurnOrder, menus: Array) -> Array:
        step, moves = duel.batch.step(order), AllMoves(self._tables, rows, menus)
        duel.referee.follow(moves, step)
        with self._tables.meter.part(0.0 if duel is not self.solver else 0.5):
            known = duel.size, len(self._tables.states.items)
            values = duel.values(moves.rows, step.then, self._left and self._share_of(self._left))
        if self._left:
            spent = duel.size - known[0], len(self._tables.states.items) - known[1]
            self._left = Budget(self._left.states - spent[0], self._left.runner_states - spent[1])
        if values is None:
            self.gave_way = True
            return np.zeros_like(menus)
        escapes, breadths = values[:, 0], self._tables.breadth(menus)
        scores = np.where(np.arange(breadths.max()) < breadths[:, None], 0.0, -1.0)
        gains = moves.chances * (1 - escapes if step.row else escapes)
        np.add.at(scores, (moves.sources, self._tables.rank(moves.transitions)), gains)
        ranks: Array = (scores >= scores.max(1, keepdims=True) - TIE).argmax(1)
        return ranks

    def _share_of(self, left: Budget) -> Budget:
        """What one duel may take. If it needs far more than its share, they will not all fit."""
        batch = self.batch
        duels = sum(len(batch.referee.foes_of(n)) for n in batch.runners if batch.is_best(n))
        shares = (2 * whole // duels for whole in _DUELS_IN_A_CROWD)
        return Budget._make(map(min, left, shares))

    def _duel_of(self, quarry: int, pursuer: int) -> Solver:
        batch = Batch(self._tables, [quarry], [pursuer])
        return Solver(batch, lambda rows, order: batch.menus(rows, batch.step(order).row))
