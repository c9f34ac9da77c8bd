"""Finds, in a batch of chases, those in which a runner now uses an `auto` power, and on whom."""

from functools import partial
from typing import NamedTuple

import numpy as np

from chase.engine.actions.powers import can_target, candidates
from chase.engine.nearness import between_nodes
from chase.engine.state import ChangedPieces
from chase.engine.units import units
from chase.odds.arrays import Array, Catalog, Column, Lookup, fingerprints
from chase.odds.batch_state import Batch
from chase.odds.power_policy import trigger, worth_it, would_use
from chase.odds.state_index import IndexedState
from chase.scenario import limits
from chase.scenario.model import Aim, Power


class Use(NamedTuple):
    """One power, as it is used in some of the chases."""

    power: Power
    chases: Array
    aims: list[tuple[int, ...]]
    """Each distinct set of runners that it is used on."""
    aim_of: Array
    """Which of those it is, in each of the chases."""


class AutoPowers:
    """One runner's `auto` powers, with their ranges and conditions as arrays."""

    def __init__(self, batch: Batch, row: int) -> None:
        self._batch, self.row, items = batch, row, batch.states.items
        sheet = batch.referee.runners[batch.runners[row]]
        self.powers = [power for power in sheet.powers if power.auto]
        self._ready = [Column(items, partial(_would_use, p), bool) for p in self.powers]
        self._wanted = [Column(items, partial(self._worth_it, p), bool) for p in self.powers]
        at_foes = Power(name="", on=Aim.FOES)
        self._present = Column(items, lambda it: can_target(at_foes, it.state), bool)
        self._places = places = Catalog[tuple[int, ChangedPieces]]()
        self._place = Column(items, lambda it: places.number((it.state.node, it.marks)), np.intp)
        self._distances = Catalog[int]()
        self._between = Lookup(self._distance_number)
        self._distance = Column(self._distances.items, int, np.int64)

    def due(self, rows: Array) -> Use | None:
        """The first power that the runner would use in any of these chases."""
        batch = self._batch
        for power, ready, wanted in zip(self.powers, self._ready, self._wanted, strict=True):
            which = (ready(rows[self.row]) & batch.going(rows)).nonzero()[0]
            if reaching := trigger(power):
                _, _, near = self._in_range(reaching, self._present, rows[:, which])
                which = which[near.any(0)]
            others, apart, aimed = self._in_range(power, wanted, rows[:, which])
            if not aimed.size:
                continue
            if power.on is not Aim.FOES:
                nearest = np.where(aimed, apart, apart.max() + 1).argmin(0)
                aimed &= np.arange(len(others))[:, None] == nearest
            if len(using := np.flatnonzero(aimed.any(0))):
                aimed = aimed[:, using]
                _, firsts, each = np.unique(fingerprints(aimed), True, True)
                aims = [tuple(np.compress(aimed[:, n], others).tolist()) for n in firsts]
                return Use(power, which[using], aims, each)
        return None

    def _in_range(
        self, power: Power, wanted: Column, rows: Array
    ) -> tuple[list[int], Array, Array]:
        """Those that a power is aimed at, how far off each is, and which it is to be used on."""
        batch, states, user = self._batch, self._batch.states, self._batch.runners[self.row]
        others = [n for n in candidates(batch.referee.scenario, user, power) if n in batch.row_of]
        own, theirs = rows[self.row], rows[[batch.row_of[n] for n in others]]
        if not theirs.size:
            return others, theirs, theirs.astype(bool)
        nodes = self._distance(self._between(self._place(own), self._place(theirs)))
        apart = np.abs(nodes + states.offset(theirs) - states.offset(own))
        return others, apart, wanted(theirs) & (apart <= units(power.reach))

    def _worth_it(self, power: Power, it: IndexedState) -> bool:
        return worth_it(power, self._batch.referee.runners[it.runner], it.state)

    def _distance_number(self, one: int, other: int) -> int:
        (here, marks), (there, more) = self._places.items[one], self._places.items[other]
        apart = between_nodes(self._batch.referee.track, here, there, marks | more)
        out_of_range = 4 * self._batch.referee.far + units(limits.PIECE_FEET)
        return self._distances.number(out_of_range if apart is None else apart)


def _would_use(power: Power, it: IndexedState) -> bool:
    return would_use(power, it.state)
