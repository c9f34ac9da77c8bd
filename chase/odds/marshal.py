"""What follows an action in many chases at once: `Referee.follow`, for arrays.

The distances, the tests of contact and the checks are the engine's. Only their order is set out
again here, and the tests hold it to the referee's.
"""

from functools import cache

import numpy as np

from chase.engine.contact import runs_into, touches
from chase.engine.ending import can_corner, outruns, pause_over_catch
from chase.odds.arrays import Array, each_pair
from chase.odds.batch_state import Cast, Tick, picked
from chase.odds.moves import Catches, Moves
from chase.odds.state_index import CAUGHT, ESCAPED, GONE, OUT
from rules.check import Check


def _chance(check: Check | None) -> float:
    return float(check.chance) if check else 0.0


class Marshal:
    def __init__(self, cast: Cast) -> None:
        self.cast, self._tables, self._standings = cast, cast.tables, cast.standings
        referee = self._referee = cast.referee
        self._dodges = np.array([_chance(referee.dodge(q)) for q in cast.runners[cast.quarry]])
        self._pauses = np.array([pause_over_catch(referee, r) for r in cast.runners])
        self._search = cache(self._search_chance)
        self._corners = cache(self._can_corner)

    def follow(self, moves: Moves, tick: Tick) -> None:
        """Make the moves, and settle all that comes of them."""
        seat, rows = tick.seat, moves.rows
        stirred = self._tables.affects_others(moves.ends)
        near = self._near(moves, seat)
        before = rows.take(near, axis=1)
        acted = rows[seat] > OUT if self._watches_gap(seat) else None
        rows[seat] = self._tables.after(moves.ends)
        self._spread_news(moves, seat, stirred.nonzero()[0])
        if len(near):
            stirred[self._meet(moves, seat, near, before)] = True
        twins = np.ones(len(moves.ends) - len(stirred), bool)
        self._settle(moves, np.concatenate([stirred, twins]).nonzero()[0])
        if acted is not None:
            self._outrun(moves.rows, np.concatenate([acted, twins]))
        for quarry, sooner in tick.due:
            self._leave(moves.rows, quarry, sooner)

    def _leave(self, rows: Array, quarry: int, sooner: list[int]) -> None:
        away = self._standings.leaving(rows[quarry]).nonzero()[0]
        if sooner and len(away):
            others = rows.take(away, axis=1)[sooner]
            away = away[((others <= OUT) | self._standings.hiding(others)).all(0)]
        rows[quarry, away] = ESCAPED

    def _watches_gap(self, seat: int) -> bool:
        return seat >= self.cast.fleeing and self._referee.scenario.escape_gap is not None

    def _spread_news(self, moves: Moves, seat: int, stirred: Array) -> None:
        """Everyone learns of a mark, and a quarry's trail grows."""
        if not len(stirred):
            return
        cast, tables, rows, ends = self.cast, self._tables, moves.rows, moves.ends[stirred]
        if cast.followers and seat < cast.fleeing:
            trails = rows[cast.size + seat]
            trails[stirred] = tables.joined(trails[stirred], tables.routes(ends))
        marks = tables.mark(ends)
        if len(marked := stirred[marks >= 0]):
            rows[: cast.size, marked] = tables.marked(rows[: cast.size, marked], marks[marks >= 0])

    def _near(self, moves: Moves, seat: int) -> Array:
        """The moves that are worth a closer look for contact."""
        cast, line = self.cast, self._standings.line
        lines = line(moves.rows[cast.pursuers if seat < cast.fleeing else cast.quarry])
        near = lines <= self._tables.furthest(moves.ends)
        if seat < cast.fleeing:
            near &= lines > line(moves.rows[seat])
        found: Array = np.logical_or.reduce(near).nonzero()[0]
        return found

    def _touched(self, ends: Array, seat: int, before: Array) -> tuple[Array, Array]:
        """Which foes each move reaches, and where they are on the line."""
        cast, standings = self.cast, self._standings
        swept, catches, finds = self._tables.sweeps(ends)
        foes = before[cast.pursuers if seat < cast.fleeing else cast.quarry]
        spots = standings.spot(foes)
        if seat < cast.fleeing:
            met = standings.ready(foes) & runs_into(swept, standings.spot(before[seat]), spots)
        else:
            met = (standings.running(foes) & catches) | (standings.hiding(foes) & finds)
            met &= touches(swept, spots)
        return met, np.asarray(spots.line)

    def _meet(self, moves: Moves, seat: int, near: Array, before: Array) -> Array:
        """Each foe that is reached, nearest first, until one stops the runner."""
        met, lines = self._touched(moves.ends[near], seat, before)
        touching = left = np.logical_or.reduce(met).nonzero()[0]
        meet = self._ambush if seat < self.cast.fleeing else self._grab
        while len(left):
            foes, _ = self.cast.nearest(lines[:, left], met[:, left])
            met[foes, left] = False
            left = left[meet(moves, seat, near[left], foes, before[:, left]) >= 0]
            left = left[met[:, left].any(0)]
        contacts: Array = near[touching]
        return contacts

    def _ambush(self, moves: Moves, seat: int, which: Array, foes: Array, before: Array) -> Array:
        """A quarry runs into pursuers. Gives the moves in which it goes on."""
        foes = foes + self.cast.fleeing
        dodged, grabbed = moves.fork(which, np.full(len(which), self._dodges[seat]))
        if (slips := dodged >= 0).any():
            at = foes[slips], dodged[slips]
            moves.rows[at] = self._tables.stalled(moves.rows[at], 1)
        held = grabbed >= 0
        self._halt(moves, seat, grabbed[held], picked(before, foes)[held])
        nodes = self._standings.node(moves.rows[seat, grabbed[held]])
        self._catch(moves, grabbed[held], seat, foes[held], nodes)
        return dodged

    def _grab(self, moves: Moves, seat: int, which: Array, foes: Array, before: Array) -> Array:
        """A pursuer comes upon quarry. Gives the moves in which it misses a hider and goes on."""
        prey = picked(before, foes)
        hiding, chances = self._standings.hiding(prey), self._dodges[foes]
        if hiding.any():
            lit = self.cast.lit(before[:, hiding], seat)
            chances[hiding] = 1 - self._searches(seat, prey[hiding], lit)
        slipped, grabbed = moves.fork(which, chances)
        if (dodged := (slipped >= 0) & ~hiding).any():
            self._halt(moves, seat, slipped[dodged], prey[dodged])
            at = seat, slipped[dodged]
            moves.rows[at] = self._tables.stalled(moves.rows[at], 1)
        held = grabbed >= 0
        if self._pauses[seat] and self.cast.fleeing > 1:
            self._halt(moves, seat, grabbed[held], prey[held])
        seats = np.full(np.count_nonzero(held), seat)
        self._catch(moves, grabbed[held], foes[held], seats, self._standings.node(prey[held]))
        return np.where(hiding, slipped, -1)

    def _halt(self, moves: Moves, seat: int, which: Array, foes: Array) -> None:
        moves.rows[seat, which] = each_pair(self._tables.halted, moves.ends[which], foes)

    def _searches(self, seat: int, hiders: Array, lit: Array) -> Array:
        pairs, which = np.unique(2 * hiders + lit, return_inverse=True)
        return np.array([self._search(seat, *divmod(pair, 2)) for pair in pairs.tolist()])[which]

    def _search_chance(self, seat: int, hider: int, lit: int) -> float:
        state = self._standings.items[hider].state
        return _chance(self._referee.search(self.cast.runners[seat], bool(lit), state))

    def _catch(
        self, moves: Moves, which: Array, quarry: Array | int, pursuers: Array, nodes: Array
    ) -> None:
        rows, pauses = moves.rows, self._pauses[pursuers]
        moves.catches.append(Catches(which, nodes))
        rows[quarry, which] = CAUGHT
        catchers = np.full(len(which), GONE)
        if self.cast.fleeing > 1 and (stays := pauses > 0).any():
            catchers[stays] = self._tables.stalled(rows[pursuers, which][stays], pauses[stays])
        rows[pursuers, which] = catchers

    def _settle(self, moves: Moves, which: Array) -> None:
        """Quarry that no pursuer can reach get away, unless they are cornered."""
        cast, reach = self.cast, self._standings.reach
        while len(which):
            rows = moves.rows.take(which, axis=1)
            quarry, threat = rows[cast.quarry], np.bitwise_or.reduce(reach(rows[cast.pursuers]))
            clear = (quarry > OUT) & (reach(quarry) & threat == 0)
            penned = clear & ~self._standings.has_refuge(quarry)
            quarry[clear ^ penned] = ESCAPED
            cast.forget_trails(rows)
            moves.rows[:, which] = rows
            if len(which := which[some := penned.any(0)]):
                self._corner(moves, which, penned[:, some].argmax(0))

    def _corner(self, moves: Moves, which: Array, seats: Array) -> None:
        cast, left = self.cast, self._standings.left
        prey, pursuers = moves.rows[seats, which], moves.rows[cast.pursuers, which]
        able = each_pair(self._corners, pursuers, prey).reshape(pursuers.shape) > 0
        nearest, held = cast.nearest(abs(left(pursuers) - left(prey)), able)
        moves.rows[seats, which] = ESCAPED
        nodes = self._standings.node(prey[held])
        self._catch(moves, which[held], seats[held], nearest[held] + cast.fleeing, nodes)

    def _can_corner(self, pursuer: int, quarry: int) -> int:
        one, other = self._standings.items[pursuer], self._standings.items[quarry]
        marks = one.marks | other.marks
        return pursuer > OUT and can_corner(self._referee, *one[:2], *other[:2], marks)

    def _outrun(self, rows: Array, acted: Array) -> None:
        standings, quarry = self._standings, rows[self.cast.quarry]
        lead = standings.left(rows[self.cast.pursuers]).min(0) - standings.left(quarry)
        away = outruns(self._referee, lead) & standings.has_refuge(quarry)
        quarry[away & acted] = ESCAPED
