"""Numbers each state that a runner is found in, and gives facts about those states as arrays."""

from operator import attrgetter
from typing import NamedTuple

import numpy as np

from chase.engine import gaps
from chase.engine.actions.waiting import leaving
from chase.engine.contact import Presence, presence
from chase.engine.course import Course
from chase.engine.encounters import Foe
from chase.engine.lineup import ACTING, Lineup, Prospects, Whereabouts
from chase.engine.node import OBSTACLES, Kind
from chase.engine.state import (
    IN_PLAY,
    ChangedPieces,
    ChaseState,
    Dropped,
    Position,
    RunnerState,
    Status,
)
from chase.engine.track import Spot
from chase.odds.arrays import Array, Catalog, Column, Lookup
from chase.odds.canonical import Canonical

GONE, ESCAPED, CAUGHT, OUT = range(4)
"""The numbers of those who are out of play. Every other number is higher."""
ENDED = {Status.GONE: GONE, Status.ESCAPED: ESCAPED, Status.CAUGHT: CAUGHT, Status.OUT: OUT}
_NONE: ChangedPieces = frozenset()


class IndexedState(NamedTuple):
    """A runner's state, with only those changed pieces that can still matter to it."""

    runner: int
    state: RunnerState
    marks: ChangedPieces
    spot: Spot
    whereabouts: int
    """Its number among the whereabouts of the runner's side."""
    prospects: int
    """Its number in `StateIndex.all_prospects`."""


class StateIndex:
    """Gives each distinct runner state a number, and looks up facts by those numbers."""

    def __init__(self, lineup: Lineup, ends: int) -> None:
        """`ends` has a bit for each node where a way can end. Prospects keep only those."""
        self._lineup, self._ends = lineup, ends
        quickened = any(power.spd for sheet in lineup.runners for power in sheet.powers)
        self._may_speed_up = [
            quickened or c.load_share(Dropped.NOTHING) < 1 for c in lineup.courses
        ]
        self.canonical = [Canonical(course) for course in lineup.courses]
        last = len(lineup.track.nodes) - 1
        nobody = Whereabouts(-1, last, Status.GONE, _NONE, lineup.access[-1])
        self._whereabouts = Catalog(nobody), Catalog(nobody)
        self.all_prospects: Catalog[Prospects | None] = Catalog(None)
        self.all_foes: Catalog[Foe | None] = Catalog(None)
        nowhere = Spot(lineup.far, 0, 2 * lineup.far, lineup.far, -1)
        self.items = [
            IndexedState(-1, RunnerState(Position(last), status=status), _NONE, nowhere, 0, 0)
            for status in ENDED
        ]
        self._numbers: dict[tuple[int, RunnerState, ChangedPieces], int] = {}
        self._placed: dict[Whereabouts, tuple[int, int]] = {}
        self._loop_keys: Catalog[tuple[object, ...]] = Catalog()
        self._links: Catalog[gaps.Link] = Catalog()
        self._link = Lookup(self._link_number)
        self._add_columns()

    def _add_columns(self) -> None:
        items, links, track = self.items, self._links.items, self._lineup.track
        self._spot = [Column(items, attrgetter(f"spot.{f}"), np.int64) for f in Spot._fields]
        self.line, _, self.left, self.lane_from, *_ = self._spot
        self.node = Column(items, attrgetter("state.position.node"), np.intp)
        self.offset = Column(items, attrgetter("state.position.offset"), np.int64)
        self.whereabouts = Column(items, attrgetter("whereabouts"), np.intp)
        self.prospects = Column(items, attrgetter("prospects"), np.intp)
        self.free = Column(items, attrgetter("state.free"), bool)
        self.running = Column(items, lambda it: it.state.status is Status.RUNNING, bool)
        self.takes_turns = Column(items, lambda it: it.state.status in ACTING, bool)
        courses = Catalog[Course]()
        self.course = Column(
            items, lambda it: courses.number(self._lineup.courses[it.runner].now(it.state)), np.intp
        )
        self.carrying = Column(items, lambda it: bool(it.state.resources.carrying), bool)
        self.owes_roll = Column(items, attrgetter("state.owes_roll"), bool)
        self.leaving = Column(items, self._leaving, bool)
        self.as_foe = Column(items, lambda it: self.all_foes.number(Foe.of(*it[:2])), np.intp)
        self._tricks = sum(1 << node.index for node in track.nodes if node.kind is Kind.TRICK)
        self._trick_sets = Catalog(0)
        self.tricks_ahead = Column(items, self._tricks_ahead, np.intp)
        """Equal for two states of a runner that have the same tricks still to come."""
        self.loop_key = Column(items, self._loop_key, np.int64)
        width = len(Presence._fields)
        self._presence = Column(
            items, lambda it: presence(track, it.state, it.spot), np.int64, width
        )
        self._link_fields = [Column(links, attrgetter(f), np.int64) for f in gaps.Link._fields]

    def spot(self, numbers: Array) -> Spot:
        return Spot._make(column(numbers) for column in self._spot)

    def presence(self, numbers: Array) -> Presence:
        return Presence._make(self._presence(numbers).transpose(2, 0, 1))

    def between(self, pursuers: Array, quarry: Array, *fields: str) -> tuple[gaps.Link, int, int]:
        """`Lineup.between`, as arrays. Only the link's gap and its named fields are filled in."""
        links = self._link(self.whereabouts(pursuers), self.whereabouts(quarry))
        columns = zip(gaps.Link._fields, self._link_fields, strict=True)
        link = gaps.Link._make(c(links) if name in ("gap", *fields) else 0 for name, c in columns)
        return link, self.offset(pursuers), self.offset(quarry)  # type: ignore[return-value]

    def number(self, runner: int, state: RunnerState, marks: ChangedPieces) -> int:
        if (found := self._numbers.get(key := (runner, state, marks))) is None:
            found = self._numbers[key] = self._add(runner, state, marks)
        return found

    def whereabouts_of(self, number: int) -> Whereabouts:
        return self._lineup.whereabouts(*self.items[number][:3])

    def marked(self, number: int, mark: int) -> int:
        """The number of a state once a piece of the track, such as a door, has been changed."""
        runner, state, marks, *_ = self.items[number]
        return self.number(runner, state, marks | {mark})

    def _add(self, runner: int, state: RunnerState, marks: ChangedPieces) -> int:
        if state.status not in IN_PLAY:
            return ENDED.get(state.status, GONE)  # One who is carried needs no state.
        lineup = self._lineup
        course = lineup.courses[runner]
        canonical = self.canonical[runner].state(state)
        kept = self._relevant(runner, state, marks) if marks else marks
        if canonical is not state or len(kept) < len(marks):
            return self.number(runner, canonical, kept)
        if (placed := self._placed.get(at := lineup.whereabouts(runner, state, marks))) is None:
            ahead, anywhere, *rest = lineup.prospects(at)
            ends = Prospects(ahead & self._ends, anywhere & self._ends, *rest)
            placed = self._whereabouts[course.flees].number(at), self.all_prospects.number(ends)
            self._placed[at] = placed
        self.items.append(IndexedState(runner, state, marks, lineup.track.spot(state), *placed))
        return len(self.items) - 1

    def _relevant(self, runner: int, state: RunnerState, marks: ChangedPieces) -> ChangedPieces:
        """Behind it, a quarry minds the tricks at hand, and a pursuer the doors it cannot open."""
        lineup, course = self._lineup, self._lineup.courses[runner]
        behind = lineup.access[runner].barred
        if course.flees and lineup.track.has_tricks:
            # An effect or a lighter load could yet lengthen its stride.
            far = (
                lineup.far
                if state.resources.ongoing or self._may_speed_up[runner]
                else course.stride
            )
            behind = frozenset(node.index for node in lineup.track.way_back(state, far))
        return frozenset(mark for mark in marks if mark >= state.node or mark in behind)

    def _link_number(self, pursuer: int, quarry: int) -> int:
        chasing, fleeing = self._whereabouts
        return self._links.number(self._lineup.link(chasing.items[pursuer], fleeing.items[quarry]))

    def _tricks_ahead(self, it: IndexedState) -> int:
        if it.runner < 0:
            return 0
        at = self._whereabouts[self._lineup.courses[it.runner].flees].items[it.whereabouts]
        return self._trick_sets.number(self._lineup.onward(at) & self._tricks)

    def _leaving(self, it: IndexedState) -> bool:
        return it.runner >= 0 and leaving(self._lineup.courses[it.runner], it.state, it.marks)

    def _loop_key(self, it: IndexedState) -> int:
        """The part of a state that a runner never comes back to, once it has left it."""
        position, activity, resources, status = it.state
        return self._loop_keys.number((position, activity.worked, resources.hp, status))


def way_ends(lineup: Lineup, chase: ChaseState) -> int:
    """Where someone's way may end from now on. Two ways that meet anywhere meet at one of these."""
    states = [state.having(ongoing=()) for state in chase.states]
    barred = set[int]().union(*(lineup.access_now(*each).barred for each in enumerate(states)))
    barred = barred.union(*(access.barred for access in lineup.access))
    speeds = [effect.spd for state in chase.states for effect in state.resources.ongoing]
    speeds += [power.spd for runner in lineup.runners for power in runner.powers]
    return sum(
        1 << node.index
        for node in lineup.track.nodes
        if node.index in barred
        or node.kind is Kind.HIDE
        or (node.kind in OBSTACLES and any(speeds))
        or not any(all(c.admits(entry) for c in lineup.courses) for entry in node.next)
    )
