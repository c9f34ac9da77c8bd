"""The engine's answers, such as how an encounter can end, kept as changes to rows of a batch."""

from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from chase.engine.effects import Effect
from chase.engine.encounters import Aftermath
from chase.engine.state import Position, RunnerState
from chase.odds.arrays import Array, Column, Lookup
from chase.odds.batch_state import Batch
from chase.odds.moves import Moves
from chase.odds.state_index import CAUGHT, ENDED, GONE, OUT

_UNCHANGED = OUT + 1


class _Answer(NamedTuple):
    """One way that the engine's rolls can fall, with what it does to each row of the batch."""

    chance: float
    cumulative: float
    siblings: int
    stopped_by: int
    """The row of the foe at whom the actor stops, or -1."""
    changes: tuple[int, ...]
    """Below `_UNCHANGED`, the state that a runner ends in; above it, a list of effects."""


class AnswerTable:
    """Each run of rows holds all the ways that some rolls can fall. Row 0 changes nothing."""

    def __init__(self, batch: Batch) -> None:
        self._batch, self._states, self._effects = batch, batch.states, batch.tables.effects
        self._affected = Lookup(self._after_effects)
        self._answers = answers = [_Answer(1.0, 1.0, 1, -1, (_UNCHANGED,) * batch.size)]
        self.chance, self.cumulative = (Column(answers, itemgetter(n), float) for n in (0, 1))
        self.size, self.stopped_by = (Column(answers, itemgetter(n), np.intp) for n in (2, 3))
        self._changes = Column(answers, itemgetter(4), np.intp, batch.size)

    def apply(self, moves: Moves, which: Array, answers: Array) -> None:
        """Make the changes of one answer to each of the moves `which`."""
        size, changes = self._batch.size, self._changes(answers).T
        before = moves.rows[:size].take(which, axis=1)
        after = np.where(changes < _UNCHANGED, changes, before)
        if (affected := changes > _UNCHANGED).any():
            after[affected] = self._affected(before[affected], changes[affected] - _UNCHANGED)
        caught = (changes == CAUGHT).nonzero()
        at, taken = which[caught[1]], before[caught]
        for counted in (slice(None), self._states.carrying(taken)):  # A carried friend counts too.
            moves.caught(at[counted], self._states.node(taken[counted]))
        moves.rows[:size, which] = after

    def add(self, ways: Sequence[tuple[float, Aftermath]]) -> int:
        """Add the engine's answers to the table, and give the number of the first."""
        batch, merged, cumulative = self._batch, dict[tuple[int, tuple[int, ...]], float](), 0.0
        for chance, (effects, foe) in ways:
            changes = [self._change(e for e in effects if e.runner == r) for r in batch.runners]
            if max(changes[batch.quarry]) < _UNCHANGED:
                changes[batch.pursuers] = [GONE] * (batch.size - batch.fleeing)
            stop = -1 if foe is None else batch.row_of[foe]
            if stop < batch.fleeing and GONE in changes:
                stop = -1  # Where a pursuer leaves the chase makes no difference.
            merged[stop, tuple(changes)] = merged.get((stop, tuple(changes)), 0.0) + chance
        for number, (way, chance) in enumerate(merged.items(), 1):
            cumulative = 1.0 if number == len(merged) else cumulative + chance
            self._answers.append(_Answer(chance, cumulative, len(merged), *way))
        return len(self._answers) - len(merged)

    def _change(self, effects: Iterable[Effect]) -> int:
        status = _with_effects(RunnerState(Position(0)), effects := tuple(effects)).status
        return ENDED[status] if status in ENDED else _UNCHANGED + self._effects.number(effects)

    def _after_effects(self, number: int, effects: int) -> int:
        runner, state, marks, *_ = self._states.items[number]
        return self._states.number(
            runner, _with_effects(state, self._effects.items[effects]), marks
        )


def _with_effects(state: RunnerState, effects: Iterable[Effect]) -> RunnerState:
    for effect in effects:
        state = effect.applied_to(state)
    return state
