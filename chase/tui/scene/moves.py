"""One action as a string of moves: run up to the fence, leap it, run on."""

from math import hypot, sqrt
from typing import NamedTuple

from chase.engine.node import OBSTACLES, Kind
from chase.engine.state import RunnerState, Stage, Status
from chase.play.track_view import Motion
from chase.scenario.model import Act, Outcome
from chase.tui.scene.poses import Gait
from chase.tui.scene.side_layout import Point, Stretch, Way
from chase.tui.scene.sprites import TALL

SPLASH, DUST, BLOW = "°'˚·", "·∙.", "*+×"

_IN_STRIDE = 5
"""How many feet short of a fence a hurdler leaves the ground."""
_CLEARS = 5
"""How much of an obstacle's height a flyer is above already."""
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
        self,
        way: Way,
        before: RunnerState,
        after: RunnerState,
        start: Point,
        end: Point,
        facing: int = 1,
    ) -> None:
        self.way, self.before, self.after = way, before, after
        self.at, self.end, self.facing = start, end, facing
        self.moves: list[Move] = []

    def of(self, motion: Motion) -> list[Move]:
        pose, outcome = Gait.named(motion.pose), motion.outcome
        if pose is Gait.FLY:
            self._fly()
            return self.moves
        if pose is Gait.SHOVE:
            self._charge()
        elif not (pose in _ON_THE_MOVE or motion.travels or self.way.swimming(self.before)):
            self._pause(pose, 12, facing=-1 if motion.word == Act.TRICK else 0)
        if motion.backward:
            self._retrace(pose, outcome)
        else:
            self._advance(pose, outcome)
        self._suffer(Act.JUMP if pose is Gait.LEAP else motion.word, outcome)
        return self.moves

    def _advance(self, pose: Gait, outcome: Outcome) -> None:
        pace = Gait.RUN if pose in (Gait.RUN, Gait.LEAP) else Gait.WALK
        if self.before.activity.worked_back and self.at[:2] != self.end[:2]:
            self._go(self.at._replace(y=self.way[self.before.node].near), Gait.CLIMB, facing=-1)
        for stretch in self.way.between(self.before.node, self.after.node):
            self._pass(stretch, pose, pace)
        self._arrive(self.way[self.after.node], pose, outcome, pace)

    def _retrace(self, pose: Gait, outcome: Outcome) -> None:
        """Add the moves of going back. Most are those of coming the other way, in reverse."""
        here, began = self.way[self.after.node], self.way[self.before.node]
        wall = self.way.behind(self.before.node, *OBSTACLES)
        if outcome is Outcome.FELL_SHORT:
            self._fall_short(here)
        elif outcome is Outcome.FELL and not self._passes_an_obstacle():
            self._trip(Gait.RUN, falls=True)
        elif self.before.activity.worked_back and self.at.y > began.near and wall:
            if self.after.node < self.before.node:
                self._go(self.at._replace(y=wall.top), Gait.CLIMB)
            self._go(self.end, Gait.CLIMB if self.end.y > here.near else Gait.LEAP)
        else:
            start = self.after.doing(prone=False, stall=0)._replace(status=Status.RUNNING)
            coming = Choreography(self.way, start, self.before, self.end, self.at)
            coming._advance(pose, Outcome.DONE)
            self.moves += (_reversed(move, pose) for move in reversed(coming.moves))
            self.at = self.end

    def _passed(self) -> list[Stretch]:
        """The stretches between the two ends of the action, in the order that they are met."""
        ends = sorted((self.before.node, self.after.node))
        return self.way.between(*ends)[:: self.facing]

    def _passes_an_obstacle(self) -> bool:
        return any(stretch.kind in OBSTACLES for stretch in self._passed())

    def _fly(self) -> None:
        """A flyer is drawn well above its point, so the point need only graze what it clears."""
        for over in self._passed():
            if over.kind in OBSTACLES:
                height = max(over.top - _CLEARS, over.near, over.far)
                for x in (over.start, over.end)[:: self.facing]:
                    self._go(Point(x, height), Gait.FLY)
        self._go(self.end, Gait.FLY)

    def _charge(self) -> None:
        """Add a step back and a shoulder against the door."""
        spot = self.at
        self._go(spot.beside(-3 * self.facing), Gait.WALK)
        self._go(spot, Gait.SHOVE)
        self._pause(Gait.SHOVE, 6, BLOW)

    def _go(self, end: Point, gait: Gait, arc: float = 0, facing: int = 0) -> None:
        start, self.at = self.at, end
        far = hypot(end.x - start.x, end.aside - start.aside, max(abs(end.y - start.y), 2 * arc))
        if far:
            self.moves.append(
                Move(start, end, gait, far * _EFFORT.get(gait, 1), arc, facing or self.facing)
            )

    def _pause(self, gait: Gait, time: float, burst: str = "", facing: int = 0) -> None:
        self.moves.append(Move(self.at, self.at, gait, time, 0, facing or self.facing, burst))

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
        if not self.way.afloat(self.at) and (self.at.x, self.at.aside) < (water.start, 0):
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

    def _arrive(self, here: Stretch, pose: Gait, outcome: Outcome, pace: Gait) -> None:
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
        elif pose is Gait.LEAP and self.end.y > self.at.y:
            self._go(self.end, Gait.LEAP, 1)
            self._pause(Gait.CLIMB, 6)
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
            self._go(Point(spot.x, spot.y + 2.5, spot.aside + 0.6 * self.facing), Gait.LEAP, 0.5)
            self._go(spot, Gait.FALL)
            self._pause(Gait.RECOIL, time, DUST)
        elif outcome is Outcome.BALKED:
            self._pause(Gait.RECOIL, time, BLOW)
        elif word == Act.HIDE:
            self._pause(Gait.CROUCH, time)


def _across(gap: Stretch) -> Gait:
    return Gait.SWIM if gap.node.flooded else Gait.WALK


def _reversed(move: Move, pose: Gait) -> Move:
    """A move run backward, in the gait that suits its new slope."""
    gait, rise = move.gait, move.start.y - move.end.y
    if gait in (Gait.LEAP, Gait.FALL) and rise > 0:
        gait = Gait.CLIMB if pose is Gait.CLIMB else Gait.LEAP
    elif gait is Gait.CLIMB and rise < 0 and pose is Gait.LEAP:
        gait = Gait.FALL
    facing = move.facing if move.gait is gait is Gait.CLIMB else -move.facing
    return move._replace(start=move.end, end=move.start, gait=gait, facing=facing)
