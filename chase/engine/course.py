"""The track as one runner meets it: the books' figures for each node, worked out once."""

from fractions import Fraction
from functools import cache, lru_cache
from math import inf
from typing import NamedTuple

from attrs import evolve

from chase.engine.action import Choice
from chase.engine.node import OBSTACLES, Kind, Node
from chase.engine.state import ChangedPieces, Dropped, Resources, RunnerState
from chase.engine.track import Track
from chase.engine.units import SECOND, feet, units
from chase.scenario.model import Runner, Side
from rules import pace
from rules.bts import climbing, light, running, swimming
from rules.check import Check, falling_dice, total
from rules.conditions import Conditions
from rules.figures import Number
from rules.jump import Attempt, Descent, descend
from rules.systems import SYSTEMS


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
    seen_sum: Number
    unseen_sum: Number
    """The targets before the 1–98 limit, which rank the pieces."""


class Leap(NamedTuple):
    attempt: Attempt
    descent: Descent
    in_stride: bool


class Course:
    def __init__(self, track: Track, runner: Runner) -> None:
        scenario = track.scenario
        self.track, self.nodes, self.runner = track, track.nodes, runner
        self.flees = runner.side is Side.QUARRY
        self.system = SYSTEMS[runner.jumps or scenario.jumps]
        self.stride = units(pace.stride(runner, scenario.pace))
        self.action_time = int(pace.action_seconds(runner, scenario.pace) * SECOND)
        self.climb = climbing.climb(runner)
        self.stroke = swimming.stroke(runner, scenario.pace)
        self.footing = cache(lambda index: self._by_ground(self.nodes[index].conditions))
        self.leap = cache(self._leap)
        self.laden = cache(self._laden)
        self._by_ground = cache(self._footing)
        self._harm = self._harm_ahead()
        self.at_hand = lru_cache(4096)(self._at_hand)
        self.offered: dict[tuple[RunnerState, ChangedPieces], tuple[Choice, ...]] = {}
        """Choices that have been worked out, which the styles and the odds ask for again."""

    def lost(self, seconds: int) -> int:
        return pace.actions_lost(self.runner, self.track.scenario.pace, seconds)

    def admits(self, entry: int) -> bool:
        route = self.nodes[entry].route
        return route is None or route.admits(self.runner)

    def unbarred(self, node: Node, marks: ChangedPieces) -> bool:
        """Whether a node is nothing at all to pass: no one ever stands on such a node."""
        if node.kind is Kind.TRICK:
            return node.index not in marks
        return node.kind is Kind.HIDE or (node.kind is Kind.DOOR and node.index in marks)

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

    def can_climb(self, node: Node) -> bool:
        return node.climbable and self.climb.sure > 0

    def can_get_out(self, gap: Node) -> bool:
        """Whether the runner could go on from the bottom of a gap."""
        swims = not gap.flooded or self.stroke.careful > 0
        return swims and (gap.height <= 0 or self.can_climb(gap))

    def canonical_state(self, state: RunnerState) -> RunnerState:
        """The state without what no style uses, and hit points that can no longer run out."""
        hp, dropped, items = state.resources
        if (hardy := hp is not None and hp > self._harm[state.node]) or items:
            return state._replace(resources=Resources(None if hardy else hp, dropped))
        return state

    def _at_hand(self, marks: ChangedPieces, index: int) -> ChangedPieces:
        """The marks without those that are more than a stride of ground beyond a node."""
        ground = dict.fromkeys(self.nodes[index].next, 0)
        for node in self.nodes[index + 1 : max(marks)]:
            if (at := ground.get(node.index)) is not None:
                at += node.length if node.kind is Kind.GROUND else 0
                for onward in node.next if at <= self.stride else ():
                    ground[onward] = min(at, ground.get(onward, at))
        return frozenset(mark for mark in marks if mark <= index or mark in ground)

    def _footing(self, ground: Conditions) -> Footing:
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
            running.balance(runner, ground.weather),
            total(seen.terms),
            total(unseen.terms),
        )

    def _leap(self, index: int, dropped: Dropped) -> Leap:
        jump, sheet = self.nodes[index].jump, self.laden(dropped)
        attempt = self.system.attempt(sheet, jump)
        descent = descend(self.system, sheet, jump.drop, jump.landing)
        sure = attempt.chance == 1 and descent.harmless
        return Leap(attempt, descent, sure and not attempt.pull_up)

    def _laden(self, dropped: Dropped) -> Runner:
        """The sheet with what is still carried."""
        runner = self.runner
        if dropped & (Dropped.HELD | Dropped.LOAD):
            load = runner.load and (runner.load - runner.held)
            runner = evolve(runner, hands=0, held=Fraction(0), load=load)
        if dropped & Dropped.EXCESS and runner.load:
            runner = evolve(runner, load=min(runner.load, swimming.deadweight(runner)))
        if dropped & Dropped.LOAD and runner.load:
            runner = evolve(runner, load=Fraction(0))
        return runner

    def _harm_ahead(self) -> list[float]:
        """The most damage still to come from each node on."""
        harm = [0.0] * len(self.nodes)
        for node in reversed(self.nodes if self.runner.hp else []):
            here = 6 * falling_dice(feet(node.depth)) if node.kind in OBSTACLES else 0
            onward = max((harm[index] for index in node.next), default=0)
            harm[node.index] = inf if node.hazard else here + onward
        return harm
