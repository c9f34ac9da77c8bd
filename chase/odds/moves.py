"""One action in many chases: every way that it can go, or one way drawn for each."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from chase.odds.arrays import Array, runs
from chase.odds.move_tables import Tables


class Catches(NamedTuple):
    """For each catch, the move that made it and the node where it was."""

    moves: Array
    nodes: Array


class Moves(ABC):
    """`rows` has a column for each move, and `ends` says how that move ends for the actor."""

    def __init__(self, rows: Array, ends: Array) -> None:
        self.rows, self.ends = rows, ends
        self.catches: list[Catches] = []

    @abstractmethod
    def fork(self, moves: Array, chances: Array) -> tuple[Array, Array]:
        """A further roll: for each move, the move in which it passes and in which it fails.

        Either is -1 where there is none.
        """


class Spread(Moves):
    """Every move, with the chase that it comes from and its chance."""

    def __init__(self, tables: Tables, rows: Array, menus: Array) -> None:
        ends, self.sources = runs(tables.first(menus), tables.size(menus))
        super().__init__(rows.take(self.sources, axis=1), ends)
        self.chances = tables.chance(ends)

    def fork(self, moves: Array, chances: Array) -> tuple[Array, Array]:
        passed, failed = np.where(chances > 0, moves, -1), np.where(chances > 0, -1, moves)
        if len(unsure := ((chances > 0) & (chances < 1)).nonzero()[0]):
            twins, shares = moves[unsure], chances[unsure]
            failed[unsure] = len(self.ends) + np.arange(len(twins))
            self.rows = np.concatenate([self.rows, self.rows[:, twins]], axis=1)
            self.ends = np.concatenate([self.ends, self.ends[twins]])
            self.sources = np.concatenate([self.sources, self.sources[twins]])
            self.chances = np.concatenate([self.chances, self.chances[twins] * (1 - shares)])
            self.chances[twins] *= shares
        return passed, failed


class Drawn(Moves):
    """One move for each chase, made in place."""

    def __init__(
        self, tables: Tables, rows: Array, menus: Array, dice: "np.random.Generator"
    ) -> None:
        ends, faces = tables.first(menus), dice.random(len(menus))
        ends += (later := faces >= tables.up_to(ends))
        unsure = later.nonzero()[0]
        while len(unsure := unsure[faces.take(unsure) >= tables.up_to(ends.take(unsure))]):
            ends[unsure] += 1
        super().__init__(rows, ends)
        self._dice = dice

    def fork(self, moves: Array, chances: Array) -> tuple[Array, Array]:
        passes = self._dice.random(len(moves)) < chances
        return np.where(passes, moves, -1), np.where(passes, -1, moves)
