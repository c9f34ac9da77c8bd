"""Backward induction: the value of each state of a Markov decision process or a two-player game.

States are solved in topological order. A retry, such as at a door, makes a strongly connected
component, which is solved as a unit by policy iteration.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from chase.odds.arrays import Array, runs
from chase.odds.progress import ProgressMeter

TIE = 1e-12
"""Choices whose values are this close are equally good."""
_BATCH, _MOST_AT_ONCE, _MOST_GUESSES = 48, 500, 20
# A loop with no way out is then worth nothing, instead of having no solution.
_ALMOST_ONE = 1 - 1e-15


class Graph(NamedTuple):
    """The states to solve, numbered from 0, and their moves in order of source and then choice."""

    counts: Array
    """The number of moves from each state; none where the game is over."""
    signs: Array
    """1 where the chooser wants the first value high, and -1 where low."""
    places: Array
    """Equal for any two states that share a loop."""
    targets: Array
    """Below 0 for a state that is solved already."""
    chances: Array
    ranks: Array


class Level(NamedTuple):
    """States that depend only on later levels or, if `looped`, on each other too."""

    states: Array
    looped: bool = False


def first_best(scores: Array, starts: Array, owners: Array) -> Array:
    """The index of the first highest score in each run of scores."""
    good = scores >= (np.maximum.reduceat(scores, starts) - TIE).take(owners)
    return np.minimum.reduceat(np.where(good, np.arange(len(scores)), len(scores)), starts)


def solve(graph: Graph, values: Array, meter: ProgressMeter) -> Array:
    """Fill in the last rows of `values`, which are the graph's. Gives the rank chosen in each."""
    firsts = graph.counts.cumsum() - graph.counts
    levels = list(_levels(graph, firsts, meter))[::-1]
    chosen = np.zeros(len(firsts), np.int16)
    if levels:
        order = np.concatenate([level.states for level in levels])
        sweep, start = _Sweep(graph, firsts, order, values), 0
        for states, looped in levels:
            meter.tick(0.5 + 0.5 * start / len(order))
            stop = start + len(states)
            picks = sweep.loop(start, stop, meter) if looped else sweep.step(start, stop)
            if sweep.has_choices:
                chosen[states] = sweep.ranks[picks]
            start = stop
    return chosen


def _loops(graph: Graph) -> list[Array]:
    """Groups of states such that each strongly connected component lies within one group."""
    sources = np.arange(len(graph.counts), dtype=np.int32).repeat(graph.counts)
    places = graph.places
    stays = (places.repeat(graph.counts) == places.take(graph.targets, mode="clip")).nonzero()[0]
    stays = stays[graph.targets[stays] >= 0]
    sources, targets, had = sources[stays], graph.targets[stays], -1
    while len(sources) != had:
        entered, left = np.zeros((2, len(places)), bool)
        entered[targets] = left[sources] = True
        kept, had = entered[sources] & left[targets], len(sources)
        sources, targets = sources[kept], targets[kept]
    states = left.nonzero()[0]
    states = states[places[states].argsort()]
    return np.split(states, np.diff(places[states]).nonzero()[0] + 1) if len(states) else []


def _levels(graph: Graph, firsts: Array, meter: ProgressMeter) -> Iterator[Level]:
    """A topological sort into levels, in which each group of `_loops` counts as one state."""
    size = len(firsts)
    loops = {int(states[0]): states for states in _loops(graph)}
    # The extra last state stands for all that need no solving, and is never ready.
    leaders = np.append(np.where(graph.counts, np.arange(size), size), size).astype(np.int32)
    leads = np.zeros(size + 1, bool)
    for leader, states in loops.items():
        leaders[states], leads[leader] = leader, True
    targets = leaders[np.maximum(graph.targets, -1)]
    targets[targets == leaders[:-1].repeat(graph.counts)] = size
    waiting = np.bincount(targets, minlength=size + 1)
    waiting[size] += 1
    ready = ((waiting == 0) & (leaders == np.arange(size + 1))).nonzero()[0]
    seen, done = np.empty(size, np.intp), 0
    while len(ready):
        meter.tick(0.5 * (done := done + len(ready)) / size)
        if (looped := leads.take(ready)).any():
            groups, ready = [loops[leader] for leader in ready[looped].tolist()], ready[~looped]
            yield from _batches(groups)
        else:
            groups = []
        if len(ready):
            yield Level(ready)
        ready = np.concatenate([ready, *groups])
        onward = targets.take(runs(firsts.take(ready), graph.counts.take(ready))[0])
        np.subtract.at(waiting, onward, 1)
        ready = onward[waiting.take(onward) == 0]
        seen[ready] = order = np.arange(len(ready))
        ready = ready[seen.take(ready) == order]


def _batches(groups: list[Array]) -> Iterator[Level]:
    step = max(1, _BATCH // max(map(len, groups)))
    for start in range(0, len(groups), step):
        yield Level(np.concatenate(groups[start : start + step]), looped=True)


class _Sweep:
    """The graph laid out in the order of solving, so that each level is a slice."""

    def __init__(self, graph: Graph, firsts: Array, order: Array, values: Array) -> None:
        base, counts = len(values) - len(firsts), graph.counts.take(order)
        moves, owners = runs(firsts.take(order), counts)
        self._values, self._states = values, order + base
        self._targets = graph.targets.take(moves) + base
        self._chances = graph.chances.take(moves)[:, None]
        ranks = graph.ranks.take(moves)
        heads = np.ones(len(moves) + 1, bool)
        heads[1:-1] = (owners[1:] != owners[:-1]) | (ranks[1:] != ranks[:-1])
        self._moves = heads.nonzero()[0]
        self._owners, self.ranks = owners[heads[:-1]], ranks[heads[:-1]]
        self._choices = np.append(0, np.bincount(self._owners).cumsum())
        self._signs = graph.signs.take(order).take(self._owners)
        self.has_choices = len(self._owners) > len(order)

    def step(self, start: int, stop: int) -> Array:
        """Value these states by what they lead to. Gives the choice made in each."""
        low, high = self._choices[start], self._choices[stop]
        moves = slice(first := self._moves[low], self._moves[high])
        worth = self._values.take(self._targets[moves], axis=0)
        worth *= self._chances[moves]
        worth = np.add.reduceat(worth, self._moves[low:high] - first)
        if high - low == stop - start:
            self._values[self._states[start:stop]] = worth
            return np.arange(low, high)
        scores = worth[:, 0] * self._signs[low:high]
        picks = first_best(scores, self._choices[start:stop] - low, self._owners[low:high] - start)
        self._values[self._states[start:stop]] = worth.take(picks, axis=0)
        chosen: Array = picks + low
        return chosen

    def loop(self, start: int, stop: int, meter: ProgressMeter) -> Array:
        """Solve states that form loops: by policy iteration, or value iteration if that fails."""
        states, picks = self._states[start:stop], self._choices[start:stop]
        for _ in range(_MOST_GUESSES if len(states) <= _MOST_AT_ONCE else 0):
            self._follow(states, picks)
            picks, guess = self.step(start, stop) if self.has_choices else picks, picks
            if (picks == guess).all():
                return picks
        while True:
            meter.tick()
            before, picks = self._values[states], self.step(start, stop)
            if abs(self._values[states] - before)[:, 0].max() < TIE / 100:
                return picks

    def _follow(self, states: Array, picks: Array) -> None:
        """Policy evaluation: the values of these states if each always makes the choice picked."""
        firsts = self._moves[picks]
        moves, owners = runs(firsts, self._moves[picks + 1] - firsts)
        shares = np.zeros((len(states), len(moves)))
        shares[owners, np.arange(len(moves))] = self._chances[moves, 0]
        targets = self._targets[moves]
        self._values[states] = 0
        staying = shares @ (targets[:, None] == states)
        leaving = shares @ self._values[targets]
        self._values[states] = np.linalg.solve(np.eye(len(states)) - _ALMOST_ONE * staying, leaving)
