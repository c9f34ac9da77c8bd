"""One action as a string of moves: run up to the fence, leap it, run on."""

from math import hypot, sqrt
from typing import NamedTuple

from chase.engine.node import OBSTACLES, Kind
from chase.engine.state import RunnerState, Stage
from chase.play.track_view import Motion
from chase.scenario.model import Act, Outcome
from chase.tui.scene.poses import Gait
from chase.tui.scene.side_layout import Point, Stretch, Way
from chase.tui.scene.sprites import TALL

SPLASH, DUST, BLOW = "°'˚·", "·∙.", "*+×"

_IN_STRIDE = 5
"""How many feet short of a fence a hurdler leaves the ground."""
_EFFORT = {Gait.RUN: 0.45, Gait.WALK: 0.7, Gait.LEAP: 1.3, Gait.CLIMB: 2.0, Gait.FALL: 0.8}
_ON_THE_MOVE = (Gait.STAND, Gait.WALK, Gait.RUN, Gait.LEAP, Gait.CLIMB)


class Move(NamedTuple):
    """One part of an action, such as a run or a leap, from one point to another."""

    start: Point
    end: Point
    gait: Gait
    time: float
    """Only its share of the whole action's counts."""
    arc: float = 0
    """How far it rises above the straight line."""
    facing: int = 1
    burst: str = ""

    def at(self, share: float) -> Point:
        at = self.start.toward(self.end, share)
        dropped = share**2 if self.gait in (Gait.FALL, Gait.LEAP) and not self.arc else share
        y = self.start.y + (self.end.y - self.start.y) * dropped
        return at._replace(y=y + 4 * self.arc * share * (1 - share))


class Choreography:
    """Builds the moves that take a runner from where it was drawn to where it ends up."""

    def __init__(
        self, way: Way, before: RunnerState, after: RunnerState, start: Point, end: Point
    ) -> None:
        self.way, self.before, self.after = way, before, after
        self.at, self.end = start, end
        self.moves: list[Move] = []

    def of(self, motion: Motion) -> list[Move]:
        pose, outcome = Gait[motion.pose.upper()], motion.outcome
        pace = Gait.RUN if pose in (Gait.RUN, Gait.LEAP) else Gait.WALK
        passed = self.way.between(self.before.node, self.after.node)
        if not (pose in _ON_THE_MOVE or motion.travels or self.way.swimming(self.before)):
            self._pause(pose, 12, facing=-1 if motion.word == Act.TRICK else 1)
        for stretch in passed:
            self._pass(stretch, pose, pace)
        self._arrive(self.way[self.after.node], outcome, pace)
        self._suffer(motion.word, outcome)
        return self.moves

    def _go(self, end: Point, gait: Gait, arc: float = 0, facing: int = 1) -> None:
        start, self.at = self.at, end
        far = hypot(end.x - start.x, end.aside - start.aside, max(abs(end.y - start.y), 2 * arc))
        if far:
            self.moves.append(Move(start, end, gait, far * _EFFORT.get(gait, 1), arc, facing))

    def _pause(self, gait: Gait, time: float, burst: str = "", facing: int = 1) -> None:
        self.moves.append(Move(self.at, self.at, gait, time, 0, facing, burst))

    def _pass(self, stretch: Stretch, pose: Gait, pace: Gait) -> None:
        begun = stretch.node.index == self.before.node and not self.before.free
        climbing = pose is Gait.CLIMB or begun
        if stretch.kind is Kind.WATER:
            self._wade_in(stretch, pace)
            self._go(Point(stretch.end, stretch.far), Gait.SWIM)
        elif stretch.kind is Kind.GAP and climbing:
            self._clamber(stretch, Stage.UP)
            self._go(Point(stretch.end, stretch.far, -1.1), Gait.CLIMB)
        elif stretch.kind is Kind.BARRIER and (climbing or stretch.top - stretch.near > TALL):
            self._scale(stretch, pace, spring=not climbing)
        elif stretch.kind in OBSTACLES:
            self._leap(stretch, pace)

    def _wade_in(self, water: Stretch, pace: Gait) -> None:
        if self.at.x < water.start or (self.at.aside < 0 and self.at.x == water.start):
            self._go(Point(water.start, water.near, -1.2), pace)
            self._go(Point(water.start, water.near, 1.5), Gait.LEAP, 1)
            self._pause(Gait.SWIM, 4, SPLASH)

    def _leap(self, over: Stretch, pace: Gait) -> None:
        lead = _IN_STRIDE if over.kind is Kind.BARRIER else 0
        if over.start - lead > self.at.x:
            self._go(Point(over.start - lead, over.near, -1), pace)
        ahead = self.way.between(over.node.index, self.after.node)[1:]
        stops = [each.start for each in ahead if each.kind in (*OBSTACLES, Kind.WATER)]
        lands = Point(min(over.end + lead, self.end.x, *stops), over.far, 1)
        lands = self.end if lands[:2] == self.end[:2] else lands
        peak = max(over.top + 0.6, over.near + max(1.2, (over.end - over.start) / 6))
        rise, fall = sqrt(peak - over.near), sqrt(peak - over.far)
        apex = self.at.toward(lands, rise / (rise + fall))._replace(y=peak)
        if over.node.jump.wall:
            apex = Point(over.wall, peak)
        self._go(apex, Gait.LEAP, (peak - over.near) / 4)
        self._go(lands, Gait.FALL if peak - over.far > 2 * TALL else Gait.LEAP)

    def _scale(self, barrier: Stretch, pace: Gait, *, spring: bool) -> None:
        """Add the moves for a barrier too tall to hurdle: up it, over the top, and down."""
        x, top = barrier.start, barrier.top
        if self.at.x < x:
            self._go(Point(x, barrier.near, -2.4), pace)
        if spring:
            self._go(Point(x, max(barrier.near, top - TALL), -1.9), Gait.LEAP, 1)
        self._go(Point(x, max(self.at.y, top - 2), -1.9), Gait.CLIMB)
        self._go(Point(x, top, 0), Gait.CROUCH)
        self._go(Point(x, barrier.far, 2.4), Gait.LEAP if barrier.far < top else Gait.WALK)

    def _clamber(self, gap: Stretch, until: Stage) -> None:
        """Down the near side and across the bottom, from where the runner is, as far as `until`."""
        stage = self.before.position.stage if gap.node.index == self.before.node else Stage.NONE
        if not stage:
            self._go(Point(gap.start, gap.near, 1.1), Gait.WALK)
        if stage <= Stage.DOWN < until:
            self._go(Point(gap.start, gap.bottom, 1.1), Gait.CLIMB, facing=-1)
        if stage <= Stage.BOTTOM < until:
            self._go(Point(gap.end, gap.bottom, -1.1), _across(gap))

    def _arrive(self, here: Stretch, outcome: Outcome, pace: Gait) -> None:
        stage = self.after.position.stage
        if outcome is Outcome.FELL_SHORT:
            self._fall_short(here)
        elif stage:
            self._clamber(here, stage)
            gait = _across(here) if stage is Stage.BOTTOM else Gait.CLIMB
            self._go(self.end, gait, facing=-1 if stage is Stage.DOWN else 1)
        elif self.way.swimming(self.after):
            self._wade_in(here, pace)
            self._go(self.end, Gait.SWIM)
        elif outcome in (Outcome.FELL, Outcome.STEADIED):
            self._trip(pace, falls=outcome is Outcome.FELL)
        else:
            self._go(self.end, Gait.CLIMB if self.end.y > here.near else pace)

    def _fall_short(self, gap: Stretch) -> None:
        lip = max(gap.bottom, gap.near - 1)
        self._go(self.at.toward(self.end, 0.8)._replace(y=lip), Gait.LEAP, 1.8)
        self._go(self.end, Gait.FALL)

    def _trip(self, pace: Gait, *, falls: bool) -> None:
        start = self.at
        self._go(start.toward(self.end, 0.65 if falls else 0.45), pace)
        self._go(start.toward(self.end, 0.9 if falls else 0.7), Gait.STUMBLE)
        self._go(self.end, Gait.SPRAWL if falls else pace, arc=0.6 * falls)

    def _suffer(self, word: str, outcome: Outcome) -> None:
        """Add what follows the arrival: a splash, a sprawl, a recoil or a crouch."""
        wet, spot = self.way.swimming(self.after), self.at
        time = max(6, sum(move.time for move in self.moves) * 0.4)
        if wet and (outcome is not Outcome.DONE or word == Act.SHED):
            self._pause(Gait.SWIM, time, SPLASH)
        elif outcome in (Outcome.FELL, Outcome.FELL_SHORT, Outcome.LANDED_HARD):
            self._pause(Gait.SPRAWL, time, DUST)
        elif outcome is Outcome.BALKED and word == Act.JUMP:
            self._go(Point(spot.x, spot.y + 2.5, spot.aside + 0.6), Gait.LEAP, 0.5)
            self._go(spot, Gait.FALL)
            self._pause(Gait.RECOIL, time, DUST)
        elif outcome is Outcome.BALKED:
            self._pause(Gait.RECOIL, time, BLOW)
        elif word == Act.HIDE:
            self._pause(Gait.CROUCH, time)


def _across(gap: Stretch) -> Gait:
    return Gait.SWIM if gap.node.flooded else Gait.WALK
