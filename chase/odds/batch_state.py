"""Many chases at once, as an array of state numbers.

Each chase is a column. The rows are the quarry, the pursuers, the quarry's trails, and then
`ChaseState.lighting`: 0 for a runner that is not in it, and otherwise 1 if unlit or 2 if lit.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from chase.engine import gaps
from chase.engine.contact import beside, lies_in_wait
from chase.engine.ending import acting_before
from chase.engine.lineup import ACTING, Turn
from chase.engine.state import ChaseState
from chase.odds.arrays import Array, ColumnCache
from chase.odds.move_tables import HOLDING, Tables, context
from chase.odds.state_index import ESCAPED, GONE, OUT
from chase.odds.tricks import worth_springing
from chase.scenario.model import Aim, Style

TurnOrder = tuple[Turn, ...]
"""The next turns in order, timed from the first. One who drops out later lets its turns go by."""


class TurnStep(NamedTuple):
    """One step of the turn order: who acts, and the order afterwards."""

    row: int
    then: TurnOrder
    elapsed: int
    at_once: list[int]
    """The rows of those of its side who have yet to act at this same moment."""
    lit_at_once: list[int]
    """The rows of those whose light is fixed before this runner's flashlight moves on."""


class Batch:
    """Says which row of the array is whose, and answers questions about every column at once."""

    def __init__(self, tables: Tables, quarry: list[int], pursuers: list[int]) -> None:
        self.tables, self.states, self.referee = tables, tables.states, tables.referee
        self.runners = [*quarry, *pursuers]
        self.row_of = {runner: row for row, runner in enumerate(self.runners)}
        self.fleeing, self.size = len(quarry), len(self.runners)
        self.outcomes = 2 * self.fleeing + (2 if self.fleeing > 1 else 0)
        """The number of columns that `fates` gives."""
        self.quarry, self.pursuers = slice(self.fleeing), slice(self.fleeing, self.size)
        forks = any(node.route for node in self.referee.track.nodes)
        self.followers = [self.row_of[p] for p in pursuers if forks and not self.is_best(p)]
        """The rows of the pursuers that follow a quarry's trail at a fork."""
        self.trails = slice(self.size, self.size + (self.fleeing if self.followers else 0))
        self.torches = [
            [self.row_of[other] for other in self.referee.torchbearers(r) if other in self.row_of]
            for r in self.runners
        ]
        unlit = [row for row, torches in enumerate(self.torches) if torches]
        self._lighting = {row: self.trails.stop + n for n, row in enumerate(unlit)}
        self.height = self.trails.stop + len(unlit)
        self.has_pending_rolls = any(
            sheet.horror_factor or any(power.on is Aim.FOES for power in sheet.powers)
            for sheet in self.referee.runners
        )
        self._springing = [ColumnCache() for _ in quarry]
        self.step, self.may_leave = cache(self._step), cache(self._may_leave)

    def is_best(self, runner: int) -> bool:
        return self.tables.styles[runner] is Style.BEST

    def rows(self, chases: list[ChaseState]) -> Array:
        rows = np.array([self._column(chase) for chase in chases], np.intp).T.copy()
        self.forget_trails(rows)
        return rows

    def turn_order(self, *chases: ChaseState) -> TurnOrder:
        """The order in chases that have all had the same actions."""
        runners = [r for r in self.runners if any(c.states[r].status in ACTING for c in chases)]
        return timed([self.referee.turn_of(runner, chases[0].taken[runner]) for runner in runners])

    def going(self, rows: Array) -> Array:
        """Which chases still have a quarry in play."""
        going: Array = rows[0] > OUT if self.fleeing == 1 else rows[self.quarry].max(0) > OUT
        return going

    def fates(self, rows: Array) -> Array:
        """For each chase: which quarry escaped, which are out and, in a party, all and any."""
        quarry = rows[self.quarry]
        escaped = quarry == ESCAPED
        if self.fleeing == 1:
            return np.concatenate([escaped, quarry == OUT]).T
        everyone = (escaped | (quarry == GONE)).all(0) & escaped.any(0)
        return np.vstack([escaped, quarry == OUT, everyone, escaped.any(0)]).T

    def share_run(self, rows: Array) -> float:
        """Roughly how much of the track the quarry have behind them."""
        some = rows[self.quarry, :: 1 + rows.shape[1] // 32]
        left = self.states.left(some[some > OUT]).astype(float)
        return 1 - float(left.mean()) / max(1, self.referee.track[0].left) if len(left) else 0.0

    def menus(self, rows: Array, row: int) -> Array:
        """What the runner's style puts before it in each chase."""
        lit = self.lit(rows, row) if self.torches[row] else 0
        if row < self.fleeing:
            tricks = self._tricks(rows, row) if self.referee.track.has_tricks else 0
            return self.tables.menu(rows[row], context(lit, tricks))
        states, own, contexts = self.states, rows[row], np.full(rows.shape[1], context(lit))
        if len(which := self._minding_quarry(rows, row).nonzero()[0]):
            rows = rows.take(which, axis=1)
            quarry, found = self.foe(rows, row)
            trail = picked(rows[self.trails], quarry) if row in self.followers else 0
            at = states.line(rows[row]), states.lane_from(rows[row])
            ahead = lies_in_wait(*at, states.line(picked(rows, quarry)))  # type: ignore[arg-type]
            holds = states.free(rows[row]) & (~found | ahead)
            contexts[which] = np.where(holds, HOLDING, contexts[which] + context(0, trail) - 1)
        return self.tables.menu(own, contexts)

    def _tricks(self, rows: Array, row: int) -> Array:
        """The tricks that are worth a quarry's while in each chase, as sets in the tables."""
        states, sets, tricks = self.states, self.tables.node_sets, self.tables.tricks(rows[row])
        if len(which := tricks.nonzero()[0]):
            rows, at_hand = rows[: self.size].take(which, axis=1), tricks[which]

            def ask(n: int) -> tuple[int, bool]:
                everyone, tricks = map(states.whereabouts_of, rows[:, n]), sets.items[at_hand[n]]
                worth = worth_springing(self.referee, self.runners[row], tricks, everyone)
                return sets.number(worth), True

            tricks[which] = self._springing[row](
                np.vstack([states.tricks_ahead(rows), at_hand]), ask
            )
        return tricks

    def _minding_quarry(self, rows: Array, row: int) -> Array:
        """The chases in which it can matter which quarry a pursuer is after.

        In the rest it is behind them all, has no trail to follow, and can reach what its pack can.
        """
        states, own = self.states, rows[row]
        minds: Array = states.line(rows[self.quarry]).min(0) < states.line(own)
        if self.followers:
            minds |= rows[self.trails].any(0)
        if self.size > self.fleeing + 1:
            pack = states.prospects(rows[self.pursuers])
            minds |= ((pack != pack[row - self.fleeing]) & (pack != 0)).any(0)
        minds &= own > OUT
        return minds

    def lit(self, rows: Array, row: int) -> Array:
        """In which chases the runner has the use of a friend's flashlight."""
        if (fixed := rows[self._lighting[row]]).all():
            return np.asarray(fixed == 2)
        states, friends = self.states, rows[self.torches[row]]
        stride = self.referee.courses[self.runners[row]].stride
        near = beside(states.spot(rows[row]), states.spot(friends), stride)
        lit: Array = np.where(fixed, fixed == 2, np.any(states.running(friends) & near, axis=0))
        return lit

    def fix_lighting(self, rows: Array, step: TurnStep) -> None:
        """Note who has the actor's light as this moment begins, and forget its own."""
        for row in step.lit_at_once:
            rows[self._lighting[row]] = 1 + self.lit(rows, row)
        if step.row in self._lighting:
            rows[self._lighting[step.row]] = 0

    def foe(self, rows: Array, row: int) -> tuple[Array, Array]:
        """The row of a pursuer's quarry or of a quarry's nearest threat, and if there is one."""
        flees, unreachable = row < self.fleeing, gaps.UNREACHABLE * self.referee.far
        if self.size == 2:
            return np.full(rows.shape[1], int(flees)), self.going(rows)
        pair = (rows[self.pursuers], rows[row]) if flees else (rows[row], rows[self.quarry])
        link, *offsets = self.states.between(*pair, "rank")
        if flees:  # A quarry minds the nearest, whoever that one is after.
            link = link._replace(rank=link.rank // unreachable * unreachable)
        priorities = np.asarray(gaps.priority(link, *offsets))
        least = priorities.min(0)
        # Counting the rows that come before the least is several times quicker than argmin.
        which, passed = np.zeros(len(least), np.int8), np.ones(len(least), bool)
        for others in priorities[:-1]:
            passed &= others != least
            which += passed
        return which.astype(np.intp) + self.fleeing * flees, least < unreachable

    def forget_trails(self, rows: Array) -> None:
        """Drop the forks that every follower has passed, so that equal chases have equal rows."""
        if self.followers:
            hindmost = self.states.node(rows[self.followers]).min(0)
            trails = rows[self.trails] * (rows[self.quarry] > OUT)
            rows[self.trails] = self.tables.trail_from(trails, hindmost)

    def _column(self, chase: ChaseState) -> list[int]:
        numbers = [self.states.number(r, chase.states[r], chase.marks) for r in self.runners]
        trailed = self.runners[: self.trails.stop - self.size]
        numbers += [self.tables.node_sets.number(chase.trails[q]) for q in trailed]
        fixed = dict(chase.lighting)
        return numbers + [1 + fixed.get(self.runners[row], -1) for row in self._lighting]

    def _step(self, order: TurnOrder) -> TurnStep:
        turn, *others = order
        others.append(turn._replace(time=self.referee.courses[turn.runner].action_time))
        at_once = [self.row_of[other.runner] for other in order[1:] if other[:2] == turn[:2]]
        lit = [self.row_of[runner] for runner in self.referee.lit_at_once(order)]
        return TurnStep(self.row_of[turn.runner], timed(others), min(others).time, at_once, lit)

    def _may_leave(self, order: TurnOrder) -> list[tuple[int, list[int]]]:
        """The row of each quarry that could now get away, and the rows of those who act first."""
        found = []
        for _, _, runner in order:
            sooner = [self.row_of[other] for other in acting_before(order, runner)]
            # If every pursuer acts first, then either one is still there or the chase is over.
            a_pursuer_later = any(p not in sooner for p in range(self.fleeing, self.size))
            if self.row_of[runner] < self.fleeing and a_pursuer_later:
                found.append((self.row_of[runner], sooner))
        return found


def timed(turns: list[Turn]) -> TurnOrder:
    """The turns in order, with the first at time 0."""
    turns = sorted(turns)
    return tuple(turn._replace(time=turn.time - turns[0].time) for turn in turns)


def picked(rows: Array, which: Array) -> Array:
    """From each column, the entry in the row that `which` names."""
    found: Array = rows.take(which * len(which) + np.arange(len(which)))
    return found
