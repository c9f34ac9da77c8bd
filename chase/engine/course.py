"""One runner's figures for each part of the track, such as its safe distance and its jumps."""

from fractions import Fraction
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

from attrs import evolve

from chase.engine import loads
from chase.engine.action import Choice
from chase.engine.node import OBSTACLES, Kind, Node
from chase.engine.state import ChangedPieces, Dropped, Effort, Ongoing, Resources, RunnerState
from chase.engine.track import Track
from chase.engine.units import SECOND, units
from chase.scenario.model import Runner, Side, Trick
from rules import pace, wind
from rules.bts import climbing, light, running, strength, swimming
from rules.check import Check, total
from rules.conditions import Conditions
from rules.jump import Attempt, Descent, descend
from rules.systems import SYSTEMS

BOOST = 4
"""The feet by which a friend's help lowers an obstacle."""
_FRESH, _NONE = Resources(), Dropped.NOTHING
_STRIDES: dict[Effort | None, Fraction] = {Effort.SPRINT: wind.SPRINT, Effort.BREATH: wind.BREATHER}


class Footing(NamedTuple):
    """One runner's distances and checks on one kind of ground."""

    safe: int
    limit: str
    """What holds the safe distance down."""
    dry: int
    """The longest move that the weather alone allows."""
    perception: Check | None
    seen: Check
    unseen: Check
    balance: Check | None
    seen_sum: float
    unseen_sum: float
    """The targets before the 1–98 limit, which rank the pieces."""


class Leap(NamedTuple):
    """One runner's jump at one obstacle, and whether it is sure enough to take in stride."""

    attempt: Attempt
    descent: Descent
    in_stride: bool


class Course:
    """One runner's figures, as its sheet gives them or as its resources have changed them."""

    def __init__(
        self, track: Track, sheet: Runner, changes: Resources = _FRESH, base: "Course | None" = None
    ) -> None:
        scenario = track.scenario
        self.track, self.nodes, self.changes, self.base = track, track.nodes, changes, base or self
        self.flees = sheet.side is Side.QUARRY
        self.system = SYSTEMS[sheet.jumps or scenario.jumps]
        friend = scenario.runners[track.numbers[changes.carrying]] if changes.carrying else None
        self.burden = strength.weight_of(friend) if friend else Fraction(0)
        """The pounds of the friend that it carries."""
        self.runner = runner = loads.changed(sheet, changes.ongoing, friend)
        self.laden = cache(partial(loads.without, runner))
        self.load_share = cache(partial(loads.stride_share, sheet, self.burden))
        self.stuck = not self.load_share(changes.dropped)
        """It is too laden to move."""
        self.most_wind = wind.starting_wind(sheet) if scenario.has_wind(sheet) else 0
        self.effort = next((it.effort for it in changes.ongoing if it.effort), None)
        self.stride = int(self._stride(runner) * _STRIDES.get(self.effort, 1))
        self.flight = self._stride(pace.with_speed(runner, str(runner.fly))) if runner.fly else 0
        """Its stride in the air."""
        sprint = int(self.stride * wind.SPRINT) if self.most_wind else self.stride
        self.longest_move = max(sprint, self.flight)
        self.action_time = int(pace.action_seconds(runner, scenario.pace) * SECOND)
        self.climb = climbing.climb(runner)
        self.stroke = swimming.stroke(runner, scenario.pace)
        self.boosted = {effect.boosted_at for effect in changes.ongoing}
        self.held_doors = {effect.held_door for effect in changes.ongoing}
        self.footing = cache(lambda index: self._by_ground(self.nodes[index].conditions))
        self.leap = cache(self._leap)
        self._by_ground = cache(self._footing)
        self._variant = cache(lambda changes: Course(track, sheet, changes, self))
        self._with = lru_cache(4096)(self._with_resources)
        self.at_hand = lru_cache(4096)(self._at_hand)
        self.offered: dict[tuple[RunnerState, ChangedPieces], tuple[Choice, ...]] = {}
        """Choices that have been worked out, which the styles and the odds ask for again."""

    @cached_property
    def number(self) -> int:
        """The runner's place among the scenario's runners."""
        return self.track.numbers[self.runner.name]

    def now(self, state: RunnerState) -> "Course":
        """The course with the runner's effects, its load and its tiredness as they now are."""
        has = state.resources
        if has.dropped or has.ongoing or has.carrying or has.stamina == 0:
            return self.base._with(has)
        return self.base

    def _with_resources(self, has: Resources) -> "Course":
        nameless = (effect._replace(name="", left=None) for effect in has.ongoing)
        changes = Resources(
            dropped=has.dropped if self.load_share(Dropped.NOTHING) < 1 or has.carrying else _NONE,
            ongoing=tuple(effect for effect in nameless if effect != Ongoing("")),
            carrying=has.carrying,
            stamina=0 if has.stamina == 0 else None,
        )
        return self if changes == _FRESH else self._variant(changes)

    @cached_property
    def _at_ease(self) -> "Course":
        """The same course without any use of wind."""
        calm = tuple(effect for effect in self.changes.ongoing if not effect.effort)
        return self.base._with(self.changes._replace(ongoing=calm))

    def _stride(self, sheet: Runner) -> int:
        # One who cannot move at all still has a reach, and the slowest stride stands for it.
        share = max(self.load_share(self.changes.dropped), strength.CRAWL)
        tired = 2 if self.changes.stamina == 0 else 1
        return units(pace.stride(sheet, self.track.scenario.pace) * share / tired)

    def height(self, node: Node) -> int:
        """How far the runner has to climb to be over a barrier, or out of a gap."""
        return node.height - (units(BOOST) if node.index in self.boosted else 0)

    def lost(self, seconds: int) -> int:
        """How many of this runner's actions so many seconds take up."""
        return pace.actions_lost(self.runner, self.track.scenario.pace, seconds)

    def admits(self, entry: int) -> bool:
        """Whether the runner may take the route that begins at this node."""
        route = self.nodes[entry].route
        return route is None or route.admits(self.runner)

    def unbarred(self, node: Node, marks: ChangedPieces) -> bool:
        """Whether a node can be run straight past, like an open door or an unsprung trick."""
        if isinstance(node.hindrance, Trick):
            return node.index not in marks or not node.hindrance.holds_up
        if node.kind is Kind.DOOR:
            return node.index in marks and node.index not in self.held_doors
        return node.kind is Kind.HIDE

    def stops_at(self, node: Node, dropped: Dropped, marks: ChangedPieces) -> bool:
        """Whether a node is an obstacle, a door or water that ends a move."""
        if node.kind in OBSTACLES:
            return not self.leap(node.index, dropped).in_stride
        return node.kind in (Kind.DOOR, Kind.WATER) and not self.unbarred(node, marks)

    def onto(self, index: int, marks: ChangedPieces) -> tuple[int, ...]:
        """The path from a node to the first one that a runner can stand on."""
        path = [index]
        while self.unbarred(self.nodes[path[-1]], marks):
            path.append(self.nodes[path[-1]].next[0])
        return tuple(path)

    def _at_hand(self, marks: ChangedPieces, index: int) -> ChangedPieces:
        """The marks without those that are more than one move beyond a node."""
        ground = dict.fromkeys(self.nodes[index].next, 0)
        for node in self.nodes[index + 1 : max(marks)]:
            if (at := ground.get(node.index)) is not None:
                at += node.length if node.kind is Kind.GROUND else 0
                for onward in node.next if at <= self.longest_move else ():
                    ground[onward] = min(at, ground.get(onward, at))
        return frozenset(mark for mark in marks if mark <= index or mark in ground)

    def _footing(self, ground: Conditions) -> Footing:
        if self.effort in _STRIDES:
            usual = self._at_ease._by_ground(ground)
            return usual._replace(dry=0) if self.effort is Effort.SPRINT else usual
        runner, doubled = self.runner, self.track.scenario.double_on_clear
        share, limit = running.safe_share(runner, ground)
        seen = running.running(runner, ground, seen=True, double_on_clear=doubled)
        unseen = running.running(runner, ground, seen=False, double_on_clear=doubled)
        return Footing(
            int(self.stride * share),
            limit,
            int(self.stride * running.weather_share(ground.weather)),
            light.perception(runner, ground.light),
            seen,
            unseen,
            running.balance(self._at_ease.runner, ground.weather),
            float(total(seen.terms)),
            float(total(unseen.terms)),
        )

    def _leap(self, index: int, dropped: Dropped) -> Leap:
        jump, sheet = self.nodes[index].jump, self.laden(dropped)
        if self.burden:
            sheet = evolve(
                sheet, load=(sheet.load or 0) + self.burden, hands=2 - sheet.missing_hands
            )
        if index in self.boosted:
            jump = evolve(jump, wall=max(0, jump.wall - BOOST), rise=max(0, jump.rise - BOOST))
        attempt = self.system.attempt(sheet, jump)
        if self.load_share(dropped) <= strength.CRAWL:
            attempt = Attempt(manner="jump", summary="The load is too heavy.", impossible=True)
        descent = descend(self.system, sheet, jump.drop, jump.landing)
        sure = attempt.chance == 1 and descent.harmless
        if self.effort:  # Focus is spent on a jump of its own, and not on one taken in stride.
            sure = self._at_ease.leap(index, dropped).in_stride
        return Leap(attempt, descent, sure and not attempt.pull_up)
