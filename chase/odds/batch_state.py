"""Many chases at once. Each is a column of `rows`: the quarry, the pursuers, then any trails."""

from functools import cache
from typing import NamedTuple

import numpy as np

from chase.engine.contact import beside, lies_in_wait
from chase.engine.lineup import Turn
from chase.engine.state import ChaseState, Status
from chase.engine.track import Spot
from chase.odds.arrays import Array
from chase.odds.move_tables import HOLDING, Tables
from chase.odds.state_index import ESCAPED, GONE, OUT
from chase.scenario.model import Style

Clock = tuple[Turn, ...]
"""The next turns in order, timed from the first. One who drops out later lets its turns go by."""


class Tick(NamedTuple):
    """A clock, and what follows from it."""

    seat: int
    """The row of the runner who acts."""
    then: Clock
    elapsed: int
    due: list[tuple[int, list[int]]]
    """The quarry whose actions may end before anyone acts again, each with those due sooner."""


class Cast:
    """Some of the runners, with the rest left out: `Field`, for arrays."""

    def __init__(self, tables: Tables, quarry: list[int], pursuers: list[int]) -> None:
        self.tables, self.standings, self.referee = tables, tables.standings, tables.referee
        self.runners = [*quarry, *pursuers]
        self.seats = {runner: seat for seat, runner in enumerate(self.runners)}
        self.fleeing, self.size = len(quarry), len(self.runners)
        self.quarry, self.pursuers = slice(self.fleeing), slice(self.fleeing, self.size)
        forks = any(node.route for node in self.referee.track.nodes)
        self.followers = [self.seats[p] for p in pursuers if forks and not self.is_best(p)]
        self.height = self.size + self.fleeing * bool(self.followers)
        self._torches = [
            [self.seats[other] for other in self.referee.torchbearers(r) if other in self.seats]
            for r in self.runners
        ]
        self.tick = cache(self._tick)

    def is_best(self, runner: int) -> bool:
        return self.tables.styles[runner] is Style.BEST

    def rows(self, chases: list[ChaseState]) -> Array:
        rows = np.array([self._column(chase) for chase in chases], np.intp).T.copy()
        self.forget_trails(rows)
        return rows

    def clock(self, *chases: ChaseState) -> Clock:
        """Of chases that have all had the same actions."""
        acting, taken = (Status.RUNNING, Status.OFFSTAGE), chases[0].taken
        runners = [r for r in self.runners if any(c.states[r].status in acting for c in chases)]
        return timed([self.referee.turn_of(runner, taken[runner]) for runner in runners])

    def going(self, rows: Array) -> Array:
        going: Array = rows[0] > OUT if self.fleeing == 1 else rows[self.quarry].max(0) > OUT
        return going

    def fates(self, rows: Array) -> Array:
        """For each chase, which quarry have escaped, and then which are out."""
        quarry = rows[self.quarry]
        return np.concatenate([quarry == ESCAPED, (quarry == OUT) | (quarry == GONE)]).T

    def share_run(self, rows: Array) -> float:
        """Roughly how much of the track the quarry have behind them."""
        some = rows[self.quarry, :: 1 + rows.shape[1] // 32]
        left = self.standings.left(some[some > OUT]).astype(float)
        return 1 - float(left.mean()) / max(1, self.referee.track[0].left) if len(left) else 0.0

    def menus(self, rows: Array, seat: int) -> Array:
        """What the runner's style puts before it in each chase."""
        view: Array | int = 1 + self.lit(rows, seat) if self._torches[seat] else 1
        if seat >= self.fleeing:
            view = self._pursuing(rows, seat, view)
        return self.tables.menu(rows[seat], view)

    def lit(self, rows: Array, seat: int) -> Array:
        standings, friends = self.standings, rows[self._torches[seat]]
        stride = self.referee.courses[self.runners[seat]].stride
        near = beside(standings.spot(rows[seat]), standings.spot(friends), stride)
        lit: Array = np.any(standings.running(friends) & near, axis=0)
        return lit

    def foe(self, rows: Array, seat: int) -> tuple[Array, Array]:
        """The seat of a pursuer's quarry or of a quarry's nearest threat, and if there is one."""
        standings, own = self.standings, rows[seat]
        side = self.pursuers if seat < self.fleeing else self.quarry
        seats, reach = range(self.size)[side], standings.reach(own)
        within = standings.reach(rows[side]) & reach != 0
        if len(seats) == 1:
            return np.full(len(own), seats[0]), within[0]
        apart = abs(standings.left(rows[side]) - standings.left(own))
        if (target := self.referee.targets[self.runners[seat]]) in self.runners[side]:
            apart[self.runners[side].index(target)] = -1
        nearest, found = self.nearest(apart, within)
        return nearest + seats[0], found

    def nearest(self, apart: Array, among: Array) -> tuple[Array, Array]:
        """The first row with the least distance among those allowed, and if any is."""
        apart = np.where(among, apart, self.standings.far)
        least = apart.min(0)
        which, passed = np.zeros(len(least), np.int8), np.ones(len(least), bool)
        for row in apart[:-1]:
            passed &= row != least
            which += passed
        return which.astype(np.intp), np.logical_or.reduce(among)

    def forget_trails(self, rows: Array) -> None:
        """Drop the forks that every follower has passed, so that chases meet."""
        if self.followers:
            hindmost = self.standings.node(rows[self.followers]).min(0)
            trails = rows[self.size :] * (rows[self.quarry] > OUT)
            rows[self.size :] = self.tables.trail_from(trails, hindmost)

    def _pursuing(self, rows: Array, seat: int, view: Array | int) -> Array:
        standings, own = self.standings, rows[seat]
        quarry, found = self.foe(rows, seat)
        if seat in self.followers:
            view = view + 2 * picked(rows[self.size :], quarry)
        here = Spot(standings.line(own), 0, 0, standings.lane_from(own), 0)  # type: ignore[arg-type]
        there = Spot(standings.line(picked(rows[self.quarry], quarry)), 0, 0, 0, 0)  # type: ignore[arg-type]
        holds = standings.free(own) & (~found | lies_in_wait(here, there))
        return np.where(holds, HOLDING, view)

    def _column(self, chase: ChaseState) -> list[int]:
        numbers = [self.standings.number(r, chase.states[r], chase.marks) for r in self.runners]
        trailed = self.runners[: self.height - self.size]
        return numbers + [self.tables.trails.number(chase.trails[q]) for q in trailed]

    def _tick(self, clock: Clock) -> Tick:
        turn, *others = clock
        others.append(turn._replace(time=self.referee.courses[turn.runner].action_time))
        then = timed(others)
        due = []
        for time, _, runner in then:
            sooner = [self.seats[other.runner] for other in then if other.time < time]
            a_pursuer_later = any(p not in sooner for p in range(self.fleeing, self.size))
            if self.seats[runner] < self.fleeing and a_pursuer_later:
                due.append((self.seats[runner], sooner))
        return Tick(self.seats[turn.runner], then, min(others).time, due)


def timed(turns: list[Turn]) -> Clock:
    turns = sorted(turns)
    return tuple(turn._replace(time=turn.time - turns[0].time) for turn in turns)


def picked(rows: Array, seats: Array) -> Array:
    """From each column, the entry in the row that `seats` names."""
    if len(rows) == 1:
        only: Array = rows[0]
        return only
    found: Array = rows.take(seats * len(seats) + np.arange(len(seats)))
    return found
