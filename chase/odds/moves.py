"""One action in many chases: every way that it can go, or one way drawn for each."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Protocol

import numpy as np

from chase.odds.arrays import Array, Column, runs
from chase.odds.move_tables import Tables

_MOST_MOVES = 1_000_000
"""From one layer of states. Each of a crowd that has to save against something doubles them."""


class TooLargeError(Exception):
    """The chase has too many states to solve exactly."""


class ChanceTable(Protocol):
    """A table in which each run of rows holds all the ways that some rolls can fall."""

    size: Column
    """The length of the run, by its first row."""
    chance: Column
    cumulative: Column


class Moves(ABC):
    """One action taken in many chases. `rows` has a column for each way that it went."""

    def __init__(self, rows: Array, transitions: Array) -> None:
        self.rows, self.transitions = rows, transitions
        self.catches: list[tuple[Array, Array, Array]] = []
        """The moves that made a catch, the nodes where they made it, and its chance."""

    def caught(self, moves: Array, nodes: Array) -> None:
        self.catches.append((moves, nodes, np.ones(len(moves))))

    def with_added(self, moves: Array, known: int) -> Array:
        """These moves, and any that rolls have added since there were `known` of them."""
        added = np.arange(known, len(self.transitions))
        return np.concatenate([moves, added]) if len(added) else moves

    @abstractmethod
    def roll(self, moves: Array, table: ChanceTable, firsts: Array) -> tuple[Array, Array]:
        """Make further rolls in some moves. Gives the moves that result, and their table rows."""


class AllMoves(Moves):
    """Every move, with the chase that it comes from and its chance."""

    def __init__(self, tables: Tables, rows: Array, menus: Array) -> None:
        transitions, self.sources = runs(tables.first(menus), tables.size(menus))
        super().__init__(rows.take(self.sources, axis=1), transitions)
        self.chances = tables.chance(transitions)

    def caught(self, moves: Array, nodes: Array) -> None:
        self.catches.append((moves, nodes, self.chances[moves]))

    def roll(self, moves: Array, table: ChanceTable, firsts: Array) -> tuple[Array, Array]:
        if (sizes := table.size(firsts)).max() == 1:
            return moves, firsts
        if len(self.chances) + sizes.sum() > _MOST_MOVES:
            raise TooLargeError
        later, owners = runs(firsts + 1, sizes - 1)
        twins, added = moves[owners], len(self.chances) + np.arange(len(owners))
        self.rows = np.concatenate([self.rows, self.rows[:, twins]], axis=1)
        self.transitions, self.sources, self.chances = (
            np.concatenate([each, each[twins]])
            for each in (self.transitions, self.sources, self.chances)
        )
        moves, ways = np.concatenate([moves, added]), np.concatenate([firsts, later])
        self.chances[moves] *= table.chance(ways)
        return moves, ways


class SampledMoves(Moves):
    """One move for each chase, made in place. Chases with the same lane get the same dice."""

    def __init__(
        self, tables: Tables, rows: Array, menus: Array, lanes: Array, dice: Callable[[], Array]
    ) -> None:
        """`dice` gives a face between 0 and 1 for every lane, each time that it is called."""
        self._lanes, self._dice = lanes, dice
        self._faces, self._rolls_made = dice()[None], np.zeros(len(lanes), np.int16)
        faces = self._faces[0].take(lanes)
        super().__init__(rows, _picked(tables.cumulative, tables.first(menus), faces))

    def roll(self, moves: Array, table: ChanceTable, firsts: Array) -> tuple[Array, Array]:
        self._rolls_made[moves] = nth = self._rolls_made[moves] + 1
        while len(self._faces) <= nth.max(initial=0):
            self._faces = np.vstack([self._faces, self._dice()])
        return moves, _picked(table.cumulative, firsts, self._faces[nth, self._lanes[moves]])


def _picked(cumulative: Column, ways: Array, faces: Array) -> Array:
    """From the first row of each run, on to the row that a face between 0 and 1 falls in."""
    ways += (later := faces >= cumulative(ways))
    unsure = later.nonzero()[0]
    while len(unsure := unsure[faces.take(unsure) >= cumulative(ways.take(unsure))]):
        ways[unsure] += 1
    return ways
