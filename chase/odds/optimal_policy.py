"""Best play: each choice is weighed in a duel with the nearest foe."""

from functools import cache

import numpy as np

from chase.engine.roll_tree import Choice
from chase.engine.state import ChaseState
from chase.odds.arrays import Array, fingerprints
from chase.odds.backward_induction import TIE
from chase.odds.batch_state import Cast, Clock, timed
from chase.odds.exact import Solver
from chase.odds.move_tables import Tables
from chase.odds.moves import Spread


class OptimalPolicy:
    """What everyone does in a whole chase, `best` runners among them."""

    def __init__(self, tables: Tables) -> None:
        self._tables, referee = tables, tables.referee
        self.cast = Cast(tables, referee.quarry, referee.pursuers)
        self._duel = cache(self._duel_of)
        duel = self.cast.fleeing == 1 and self.cast.size == 2
        self.solver = self._duel(*self.cast.runners) if duel else Solver(self.cast, self.menus)
        self.gave_way = False
        """Whether a duel has proved too large, so that a runner chose as `sensible` would."""

    def choose(self, chase: ChaseState, runner: int) -> Choice:
        cast = self.cast
        menu = self._decided(cast.rows([chase]), cast.clock(chase), cast.seats[runner])[0]
        choice: Choice = self._tables.menus[menu].choices[0]
        return choice

    def menus(self, rows: Array, clock: Clock) -> Array:
        """A menu of one choice for each chase."""
        return self._decided(rows, clock, self.cast.tick(clock).seat)

    def _decided(self, rows: Array, clock: Clock, seat: int) -> Array:
        cast, menus = self.cast, self.cast.menus(rows, seat)
        if not cast.is_best(cast.runners[seat]):
            return menus
        ranks, unsure = np.zeros_like(menus), (self._tables.breadth(menus) > 1).nonzero()[0]
        foes, threatened = cast.foe(rows.take(unsure, axis=1), seat)
        for foe in np.bincount(foes[threatened]).nonzero()[0].tolist():
            which = unsure[threatened & (foes == foe)]
            ranks[which] = self._against(seat, foe, rows.take(which, axis=1), clock, menus[which])
        return self._tables.only(menus, ranks)

    def _against(self, seat: int, foe: int, rows: Array, clock: Clock, menus: Array) -> Array:
        """The rank of the best choice in each chase, as if no one else were in it."""
        quarry, pursuer = sorted((seat, foe))
        duel = self._duel(self.cast.runners[quarry], self.cast.runners[pursuer])
        rows = rows[[quarry, pursuer, self.cast.size + quarry][: duel.cast.height]]
        duel.cast.forget_trails(rows)
        prints = fingerprints(np.vstack([rows, menus]))
        _, firsts, which = np.unique(prints, return_index=True, return_inverse=True)
        turns = [turn for turn in clock if turn.runner in duel.cast.seats]
        while (turn := min(turns)).runner != self.cast.runners[seat]:
            # Asked out of turn, it chooses as if its turn had come with the foe where it is.
            later = turn.time + self._tables.referee.courses[turn.runner].action_time
            turns[turns.index(turn)] = turn._replace(time=later)
        return self._weigh(duel, rows[:, firsts], timed(turns), menus[firsts])[which]

    def _weigh(self, duel: Solver, rows: Array, clock: Clock, menus: Array) -> Array:
        tick, moves = duel.cast.tick(clock), Spread(self._tables, rows, menus)
        duel.marshal.follow(moves, tick)
        with self._tables.meter.part(0.0 if duel is not self.solver else 0.5):
            values = duel.values(moves.rows, tick.then)
        if values is None:
            self.gave_way = True
            return np.zeros_like(menus)
        escapes, breadths = values[:, 0], self._tables.breadth(menus)
        scores = np.where(np.arange(breadths.max()) < breadths[:, None], 0.0, -1.0)
        gains = moves.chances * (1 - escapes if tick.seat else escapes)
        np.add.at(scores, (moves.sources, self._tables.rank(moves.ends)), gains)
        ranks: Array = (scores >= scores.max(1, keepdims=True) - TIE).argmax(1)
        return ranks

    def _duel_of(self, quarry: int, pursuer: int) -> Solver:
        cast = Cast(self._tables, [quarry], [pursuer])
        return Solver(cast, lambda rows, clock: cast.menus(rows, cast.tick(clock).seat))
