"""Every state that a runner is found in, numbered, with what the referee asks about it."""

from functools import cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from chase.engine.actions import leaving
from chase.engine.lineup import Lineup
from chase.engine.node import Kind
from chase.engine.state import IN_PLAY, ChangedPieces, RunnerState, Status
from chase.engine.track import Spot
from chase.odds.arrays import Array, Catalog, Column

GONE, ESCAPED, CAUGHT, OUT = range(4)
"""The numbers of those who are out of play. Every other number is higher."""
_ENDED = {Status.GONE: GONE, Status.ESCAPED: ESCAPED, Status.CAUGHT: CAUGHT, Status.OUT: OUT}
_NO_MARKS: ChangedPieces = frozenset()


class Standing(NamedTuple):
    """A runner's state, with only those marks that can still matter to it."""

    runner: int
    state: RunnerState
    marks: ChangedPieces
    spot: Spot
    reach: int
    """One bit for each of the `Standings.ends` that it may come to."""


class Standings:
    def __init__(self, lineup: Lineup) -> None:
        self._field = lineup
        nodes = lineup.track.nodes
        self.far = 2 * (nodes[-1].line + 1)
        """More than any distance on the track. A file's limits keep twice this within 64 bits."""
        self.ends = self._ends()
        nowhere = Spot(self.far, 0, 2 * self.far, self.far, -1)
        self.items = [
            Standing(-1, RunnerState(len(nodes), status=status), _NO_MARKS, nowhere, 0)
            for status in _ENDED
        ]
        self._numbers: dict[tuple[int, RunnerState, ChangedPieces], int] = {}
        self._places: Catalog[tuple[object, ...]] = Catalog()
        self._squeezed = cache(self._squeeze)
        self._add_columns()

    def _add_columns(self) -> None:
        # The narrowest numbers that hold the bits are the quickest; past 64 they are Python's own.
        items, bits = self.items, np.min_scalar_type(2 ** len(self.ends) - 1)
        self._spot = [Column(items, attrgetter(f"spot.{f}"), np.int64) for f in Spot._fields]
        self.line, self.height, self.left, self.lane_from, _ = self._spot
        self.node = Column(items, attrgetter("state.node"), np.intp)
        self.reach = Column(items, attrgetter("reach"), bits)
        self.ready = Column(items, attrgetter("state.ready"), bool)
        self.free = Column(items, attrgetter("state.free"), bool)
        self.running = Column(items, lambda it: it.state.status is Status.RUNNING, bool)
        self.hiding = Column(items, lambda it: it.state.status is Status.HIDING, bool)
        self.leaving = Column(items, self._leaving, bool)
        self.has_refuge = Column(items, self._has_refuge, bool)
        self.place = Column(items, self._place, np.int64)

    def spot(self, numbers: Array) -> Spot:
        return Spot(*(column(numbers) for column in self._spot))  # type: ignore[arg-type]

    def number(self, runner: int, state: RunnerState, marks: ChangedPieces) -> int:
        if (found := self._numbers.get(key := (runner, state, marks))) is None:
            found = self._numbers[key] = self._enter(runner, state, marks)
        return found

    def stalled(self, number: int, actions: int) -> int:
        runner, state, marks, *_ = self.items[number]
        return self.number(runner, state._replace(stall=state.stall + actions), marks)

    def marked(self, number: int, mark: int) -> int:
        runner, state, marks, *_ = self.items[number]
        return self.number(runner, state, marks | {mark})

    def _enter(self, runner: int, state: RunnerState, marks: ChangedPieces) -> int:
        if state.status not in IN_PLAY:
            return _ENDED[state.status]
        lineup = self._field
        canonical_state = lineup.courses[runner].canonical_state(state)
        kept = self._mattering(runner, state, marks) if marks else marks
        if canonical_state is not state or len(kept) < len(marks):
            return self.number(runner, canonical_state, kept)
        reach = self._squeezed(lineup.goes(runner, state, marks))
        self.items.append(Standing(runner, state, marks, lineup.track.spot(state), reach))
        return len(self.items) - 1

    def _mattering(self, runner: int, state: RunnerState, marks: ChangedPieces) -> ChangedPieces:
        """Behind it, a quarry minds the tricks at hand, and a pursuer the doors it cannot open."""
        lineup, course = self._field, self._field.courses[runner]
        behind = lineup.access[runner].barred
        if course.flees and lineup.track.has_tricks:
            behind = frozenset(node.index for node in lineup.track.way_back(state, course.stride))
        return frozenset(mark for mark in marks if mark >= state.node or mark in behind)

    def _ends(self) -> list[int]:
        """Where someone's way may end. Two ways that meet anywhere meet at one of these."""
        lineup = self._field
        barred = frozenset().union(*(access.barred for access in lineup.access))
        return [
            node.index
            for node in lineup.track.nodes
            if node.index in barred
            or node.kind is Kind.HIDE
            or not any(all(c.admits(entry) for c in lineup.courses) for entry in node.next)
        ]

    def _squeeze(self, nodes: int) -> int:
        return sum(1 << bit for bit, node in enumerate(self.ends) if nodes >> node & 1)

    def _leaving(self, it: Standing) -> bool:
        return it.runner >= 0 and leaving(self._field.courses[it.runner], it.state, it.marks)

    def _has_refuge(self, it: Standing) -> bool:
        return it.runner >= 0 and self._field.access[it.runner].has_refuge(it.state, it.marks)

    def _place(self, it: Standing) -> int:
        """The part of a state that a runner never comes back to, once it has left it."""
        node, offset, _, _, _, stage, progress, hp, _, status = it.state
        return self._places.number((node, offset, stage, progress, hp, status))
