"""Exact odds: every state that a chase can come to is found once, and valued once."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from chase.odds import backward_induction
from chase.odds.arrays import Array, Catalog, GrowableArray, Numbering, fingerprints, runs
from chase.odds.batch_state import Cast, Clock
from chase.odds.marshal import Marshal
from chase.odds.move_tables import NO_MENU
from chase.odds.moves import Spread
from chase.odds.state_index import OUT
from chase.odds.tally import Tally

Menus = Callable[[Array, Clock], Array]
"""What the runner whose turn it is may do in each chase."""

_NEGLIGIBLE = 1e-13
_MOST_TURNS = 100_000


class Budget(NamedTuple):
    states: int
    """Of all the runners together."""
    standings: int
    """Of one runner at a time, which cost far more each."""


DUEL = Budget(3_000_000, 60_000)
CROWD = Budget(50_000, 20_000)


class _TooLargeError(Exception):
    """The chase has more states than the budget allows."""


class _Layer(NamedTuple):
    """The states first reached after so many actions, and the moves from them."""

    rows: Array
    graph: backward_induction.Graph
    catches: list[tuple[Array, Array, Array, Array]]
    """The state, the rank of the choice, the chance and the node."""


class Solver:
    """It keeps what it has solved, and a later question adds only the states that are new."""

    def __init__(self, cast: Cast, menus: Menus) -> None:
        self.cast, self.marshal, self._menus = cast, Marshal(cast), menus
        self._clocks: Catalog[Clock] = Catalog()
        self._worth_trying: dict[int, float] = {}
        self._forget()

    def _forget(self) -> None:
        self._numbering = Numbering()
        self._values = GrowableArray(float, 2 * self.cast.fleeing)
        self._rows = GrowableArray(np.int32, self.cast.height)
        self._firsts, self._counts = GrowableArray(np.int32), GrowableArray(np.int32)
        self._targets, self._chances = GrowableArray(np.int32), GrowableArray(float)
        self._catches: list[tuple[Array, Array, Array]] = []

    @property
    def size(self) -> int:
        return len(self._rows.data)

    def values(self, rows: Array, clock: Clock) -> Array | None:
        """For each chase, every quarry's chance to escape, and then to be put out.

        None if it is too large. It is then not tried again until much less of it is left.
        """
        runners = rows[: self.cast.size]
        playing = int((runners > OUT).sum(0).max())
        left = float(self.cast.standings.left(runners[runners > OUT]).max(initial=0))
        if left <= self._worth_trying.get(playing, left):
            try:
                return self._values_within(rows, clock, DUEL if playing <= 2 else CROWD)
            except _TooLargeError:
                self._worth_trying[playing] = 0.7 * left - 1
        return None

    def _values_within(self, rows: Array, clock: Clock, budget: Budget) -> Array:
        if self.size > DUEL.states:
            self._forget()
        try:
            numbers, new = self._number(rows, clock)
            if len(new):
                self._solve(rows.take(new, axis=1), clock, budget)
        except BaseException:
            self._numbering.cut(self.size)
            self._values.cut(self.size)
            raise
        return self._values.data.take(numbers, axis=0)

    def tell(self, rows: Array, clock: Clock, tally: Tally) -> None:
        """Follow one chase that is solved, action by action, down all its ways at once."""
        states, shares, visits = self._number(rows, clock)[0], np.ones(1), np.zeros(self.size)
        for _ in range(_MOST_TURNS):
            going = float(shares.sum())
            self.cast.tables.meter.tick(1 - going)
            if tally.wants_a_look(going):
                tally.look(self._rows.data.take(states, axis=0).T, going, shares)
            visits[states] += shares
            states, shares = self._onward(states, shares)
            over = self._counts.data.take(states) == 0
            tally.ended(float(shares[over].sum()))
            kept = (~over & (shares > _NEGLIGIBLE)).nonzero()[0]
            if not len(kept):
                break
            states, shares, tick = states[kept], shares[kept], self.cast.tick(clock)
            clock, tally.time = tick.then, tally.time + tick.elapsed
        for sources, chances, nodes in self._catches:
            tally.caught(nodes, visits[sources] * chances)

    def _onward(self, states: Array, shares: Array) -> tuple[Array, Array]:
        moves, owners = runs(self._firsts.data.take(states), self._counts.data.take(states))
        targets = self._targets.data.take(moves)
        low = targets.min()
        sums = np.bincount(targets - low, shares.take(owners) * self._chances.data.take(moves))
        reached = (sums > 0).nonzero()[0]
        return reached + low, sums[reached]

    def _number(self, rows: Array, clock: Clock) -> tuple[Array, Array]:
        return self._numbering(fingerprints(rows, self._clocks.number(clock)))

    def _solve(self, rows: Array, clock: Clock, budget: Budget) -> None:
        meter = self.cast.tables.meter
        with meter.part(0.7):
            layers = self._explore(rows, clock, budget)
        rows = np.concatenate([layer.rows for layer in layers], axis=1)
        catches = [catch for layer in layers for catch in layer.catches]
        graph = backward_induction.Graph(
            *map(np.concatenate, zip(*(a.graph for a in layers), strict=True))
        )
        del layers
        self._values.extend(self.cast.fates(rows) & (graph.counts == 0)[:, None])
        with meter.part(1.0):
            chosen = backward_induction.solve(graph, self._values.data, meter)
        self._keep(rows, graph, catches, chosen)

    def _explore(self, rows: Array, clock: Clock, budget: Budget) -> list[_Layer]:
        cast, meter, layers = self.cast, self.cast.tables.meter, []
        most_standings = len(cast.standings.items) + budget.standings
        while rows.size:
            found = self._numbering.count - self.size
            if found > budget.states or len(cast.standings.items) > most_standings:
                raise _TooLargeError
            if meter.progress:
                meter.tick(max(found / budget.states, cast.share_run(rows) ** 2))
            layer, rows = self._expand(rows, clock, found - rows.shape[1])
            layers.append(layer)
            clock = cast.tick(clock).then
        return layers

    def _expand(self, rows: Array, clock: Clock, first: int) -> tuple[_Layer, Array]:
        """The moves from these states, and the new states that they lead to."""
        cast, tick = self.cast, self.cast.tick(clock)
        menus, going = np.full(rows.shape[1], NO_MENU), cast.going(rows).nonzero()[0]
        if len(going):
            menus[going] = self._menus(rows.take(going, axis=1), clock)
        moves = Spread(cast.tables, rows, menus)
        unforked = len(moves.ends)
        self.marshal.follow(moves, tick)
        targets, new = self._number(moves.rows, tick.then)
        sources, chances = moves.sources, moves.chances
        ranks = cast.tables.rank(moves.ends).astype(np.int16)
        catches = [(sources[m] + first, ranks[m], chances[m], at) for m, at in moves.catches]
        order = np.lexsort((ranks, sources)) if len(sources) > unforked else slice(None)
        graph = backward_induction.Graph(
            np.bincount(sources, minlength=len(menus)),
            np.full(len(menus), 1 if tick.seat < cast.fleeing else -1, np.int8),
            fingerprints(cast.standings.place(rows[: cast.size])),
            targets[order] - self.size,
            chances[order],
            ranks[order],
        )
        return _Layer(rows.astype(np.int32), graph, catches), moves.rows.take(new, axis=1)

    def _keep(
        self,
        rows: Array,
        graph: backward_induction.Graph,
        catches: list[tuple[Array, Array, Array, Array]],
        chosen: Array,
    ) -> None:
        """Only the moves of the choices that are made."""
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
        return self.cast.size == 2 and any(map(self.cast.is_best, self.cast.runners))
