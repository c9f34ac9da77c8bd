"""Exact odds: find every state that a chase can reach, and then solve them backward."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from chase.odds import backward_induction
from chase.odds.arrays import Array, Catalog, GrowableArray, Numbering, fingerprints, runs
from chase.odds.batch_state import Batch, TurnOrder
from chase.odds.move_tables import NO_MENU
from chase.odds.moves import AllMoves, TooLargeError
from chase.odds.referee_cache import RefereeCache
from chase.odds.state_index import OUT
from chase.odds.statistics import Statistics

Menus = Callable[[Array, TurnOrder], Array]
"""What the runner whose turn it is may do in each chase."""

_NEGLIGIBLE = 1e-13
_MOST_TURNS = 100_000
_LAYERS_TO_COME = 20
"""With half of the track still to run, there are at least so many more layers as wide."""


class Budget(NamedTuple):
    """The most states that an exact answer may take."""

    states: int
    """Of all the runners together."""
    runner_states: int
    """Of one runner at a time, which cost far more each."""


DUEL = Budget(3_000_000, 60_000)
CROWD = Budget(50_000, 20_000)


class _Layer(NamedTuple):
    """The states first reached after so many actions, and the moves from them."""

    rows: Array
    graph: backward_induction.Graph
    catches: list[tuple[Array, Array, Array, Array]]
    """The state, the rank of the choice, the chance and the node."""


class Solver:
    """Solves a chase as a Markov decision process. A later question adds only its new states."""

    def __init__(self, batch: Batch, menus: Menus) -> None:
        self.batch, self.referee, self._menus = batch, RefereeCache(batch), menus
        self._orders: Catalog[TurnOrder] = Catalog()
        self._worth_trying: dict[int, float] = {}
        self._forget()

    def _forget(self) -> None:
        self._numbering = Numbering()
        self._values = GrowableArray(float, self.batch.outcomes)
        self._rows = GrowableArray(np.int32, self.batch.height)
        self._firsts, self._counts = GrowableArray(np.int32), GrowableArray(np.int32)
        self._targets, self._chances = GrowableArray(np.int32), GrowableArray(float)
        self._catches: list[tuple[Array, Array, Array]] = []

    @property
    def size(self) -> int:
        return len(self._rows.data)

    def values(self, rows: Array, order: TurnOrder, budget: Budget | None = None) -> Array | None:
        """For each column, the chance of each outcome that `Batch.fates` lists.

        None if there are too many states. It is then not tried again until much less of the track
        is left.
        """
        runners = rows[: self.batch.size]
        playing = int((runners > OUT).sum(0).max())
        left = float(self.batch.states.left(runners[runners > OUT]).max(initial=0))
        if left <= self._worth_trying.get(playing, left):
            try:
                return self._values_within(rows, order, budget or (DUEL if playing <= 2 else CROWD))
            except TooLargeError:
                self._worth_trying[playing] = 0.7 * left - 1
        return None

    def _values_within(self, rows: Array, order: TurnOrder, budget: Budget) -> Array:
        if self.size > DUEL.states:
            self._forget()
        try:
            numbers, new = self._number(rows, order)
            if len(new):
                self._solve(rows.take(new, axis=1), order, budget)
        except BaseException:
            self._numbering.cut(self.size)
            self._values.cut(self.size)
            raise
        return self._values.data.take(numbers, axis=0)

    def trace(self, rows: Array, chances: Array, order: TurnOrder, stats: Statistics) -> None:
        """Fill in `stats` by following the chance of reaching each solved state, turn by turn."""
        live = self.batch.going(rows)
        stats.ended(float(chances[~live].sum()))
        states, which = np.unique(self._number(rows, order)[0][live], return_inverse=True)
        shares, visits = np.bincount(which, chances[live]), np.zeros(self.size)
        for _ in range(_MOST_TURNS if len(states) else 0):
            going = float(shares.sum())
            self.batch.tables.meter.tick(1 - going)
            if stats.wants_gaps(going):
                stats.record_gaps(self._rows.data.take(states, axis=0).T, going, shares)
            visits[states] += shares
            states, shares = self._onward(states, shares)
            over = self._counts.data.take(states) == 0
            stats.ended(float(shares[over].sum()))
            kept = (~over & (shares > _NEGLIGIBLE)).nonzero()[0]
            if not len(kept):
                break
            states, shares, step = states[kept], shares[kept], self.batch.step(order)
            order, stats.time = step.then, stats.time + step.elapsed
        for sources, chances, nodes in self._catches:
            stats.caught(nodes, visits[sources] * chances)

    def _onward(self, states: Array, shares: Array) -> tuple[Array, Array]:
        moves, owners = runs(self._firsts.data.take(states), self._counts.data.take(states))
        targets = self._targets.data.take(moves)
        low = targets.min()
        sums = np.bincount(targets - low, shares.take(owners) * self._chances.data.take(moves))
        reached = (sums > 0).nonzero()[0]
        return reached + low, sums[reached]

    def _number(self, rows: Array, order: TurnOrder) -> tuple[Array, Array]:
        return self._numbering(fingerprints(rows, self._orders.number(order)))

    def _solve(self, rows: Array, order: TurnOrder, budget: Budget) -> None:
        meter = self.batch.tables.meter
        with meter.part(0.7):
            layers = self._explore(rows, order, budget)
        rows = np.concatenate([layer.rows for layer in layers], axis=1)
        catches = [catch for layer in layers for catch in layer.catches]
        graph = backward_induction.Graph(
            *map(np.concatenate, zip(*(a.graph for a in layers), strict=True))
        )
        del layers
        self._values.extend(self.batch.fates(rows) & (graph.counts == 0)[:, None])
        with meter.part(1.0):
            chosen = backward_induction.solve(graph, self._values.data, meter)
        self._keep(rows, graph, catches, chosen)

    def _explore(self, rows: Array, order: TurnOrder, budget: Budget) -> list[_Layer]:
        batch, meter, layers = self.batch, self.batch.tables.meter, []
        most_runner_states = len(batch.states.items) + budget.runner_states
        while rows.size:
            found = self._numbering.count - self.size
            if found > budget.states or len(batch.states.items) > most_runner_states:
                raise TooLargeError
            if rows.shape[1] > budget.states // _LAYERS_TO_COME and batch.share_run(rows) < 0.5:
                raise TooLargeError
            if meter.progress:
                meter.tick(max(found / budget.states, batch.share_run(rows) ** 2))
            layer, rows = self._expand(rows, order, found - rows.shape[1])
            layers.append(layer)
            order = batch.step(order).then
        return layers

    def _expand(self, rows: Array, order: TurnOrder, first: int) -> tuple[_Layer, Array]:
        """The moves from these states, and the new states that they lead to."""
        batch, step = self.batch, self.batch.step(order)
        menus, going = np.full(rows.shape[1], NO_MENU), batch.going(rows).nonzero()[0]
        if len(going):
            menus[going] = self._menus(rows.take(going, axis=1), order)
        moves = AllMoves(batch.tables, rows, menus)
        unforked = len(moves.transitions)
        self.referee.follow(moves, step)
        targets, new = self._number(moves.rows, step.then)
        sources, chances = moves.sources, moves.chances
        ranks = batch.tables.rank(moves.transitions).astype(np.int16)
        catches = [(sources[m] + first, ranks[m], chance, at) for m, at, chance in moves.catches]
        by_source = np.lexsort((ranks, sources)) if len(sources) > unforked else slice(None)
        graph = backward_induction.Graph(
            np.bincount(sources, minlength=len(menus)),
            np.full(len(menus), 1 if step.row < batch.fleeing else -1, np.int8),
            fingerprints(batch.states.loop_key(rows[: batch.size])),
            targets[by_source] - self.size,
            chances[by_source],
            ranks[by_source],
        )
        return _Layer(rows.astype(np.int32), graph, catches), moves.rows.take(new, axis=1)

    def _keep(
        self,
        rows: Array,
        graph: backward_induction.Graph,
        catches: list[tuple[Array, Array, Array, Array]],
        chosen: Array,
    ) -> None:
        """Store the solved states, each with the moves of only the choice that is made there."""
        base, counts = self.size, graph.counts
        made: Array | slice = slice(None)
        if catches:
            sources, ranks, chances, nodes = map(np.concatenate, zip(*catches, strict=True))
            kept = (ranks == chosen[sources]) | (not self._chooses)
            self._catches.append((sources[kept] + base, chances[kept], nodes[kept]))
        if self._chooses:
            made = graph.ranks == chosen.repeat(counts)
            counts = np.bincount(np.arange(len(counts)).repeat(counts)[made], minlength=len(counts))
        self._firsts.extend(len(self._targets.data) + counts.cumsum() - counts)
        self._counts.extend(counts)
        self._targets.extend(graph.targets[made] + base)
        self._chances.extend(graph.chances[made])
        self._rows.extend(rows.T)

    @property
    def _chooses(self) -> bool:
        return self.batch.size == 2 and any(map(self.batch.is_best, self.batch.runners))
