"""The way that a runner came, laid out as a track of its own, to which the usual rules apply."""

from collections.abc import Collection
from fractions import Fraction

from attrs import evolve

from chase.engine.action import Result
from chase.engine.course import Course
from chase.engine.node import OBSTACLES, Kind, Node
from chase.engine.state import ChangedPieces, Position, RunnerState, Stage
from chase.engine.track import Track
from chase.engine.units import feet
from chase.scenario.model import (
    Door,
    Drop,
    Finish,
    Gap,
    Ground,
    Ledge,
    Obstacle,
    Piece,
    Side,
    Water,
)
from rules.jump import WallAt

_OTHER_END = {WallAt.START: WallAt.END, WallAt.END: WallAt.START}
_OTHER_WALL = {Stage.DOWN: Stage.UP, Stage.UP: Stage.DOWN}


class ReversedTrack:
    """A short track of the pieces behind a runner, in reverse, and how it maps to the real one.

    It ends at the start of the chase, at the first of `stops`, or well beyond one stride. `state`
    is the runner's state on it, and `course` is None if nothing lies behind the runner.
    """

    def __init__(
        self,
        course: Course,
        state: RunnerState,
        trail: frozenset[int],
        marks: ChangedPieces,
        stops: Collection[Position],
    ) -> None:
        self._forward, self._marks, self._ongoing = course, marks, state.resources.ongoing
        self._way, self._end = _way_back(course, state, trail, stops)
        pieces = {n: self._piece(node, state) for n, node in enumerate(self._way)}
        self._steps = [n for n, piece in pieces.items() if piece]
        """For each piece of the reversed track, its place in `_way`."""
        self.course: Course | None = None
        if self._steps:
            laid = tuple(filter(None, pieces.values()))
            track = Track(evolve(course.track.scenario, track=laid, finish=Finish(), wind=False))
            # As a pursuer, it is offered no hiding place, trick or finish.
            self.course = Course(track, evolve(course.base.runner, side=Side.PURSUER))
            self.state = self._turned(track, state)

    def node(self, index: int) -> int:
        """The number on the real track of a node of the reversed one."""
        return self._way[self._steps[index]].index if index < len(self._steps) else self._end.node

    def result(self, result: Result) -> Result:
        """A result on the reversed track, as it is on the real one."""
        (index, _, _, climbed), activity = result.state.position, result.state.activity
        position = self._position(result.state.position)
        at_foot = index < len(self._steps) and position.node != self.node(index)
        progress = (climbed or activity.worked) if at_foot else 0
        activity = activity._replace(seen=None, worked=0, turned=True, worked_back=progress)
        state = result.state._replace(position=position, activity=activity)
        path = tuple(node.index for node in self._way if node.index >= position.node)
        mark = None if result.mark is None else self.node(result.mark)
        return Result(state.having(ongoing=self._ongoing), path, result.outcome, mark)

    def _piece(self, node: Node, state: RunnerState) -> Piece | None:
        """A node as it is met from behind; None if it is nothing to pass."""
        piece, own = node.piece, node.index == state.node
        if isinstance(piece, Ground | Water) and node.kind in (Kind.GROUND, Kind.WATER):
            length = node.length - (self._end.offset if node.index == self._end.node else 0)
            plain = evolve(piece, length=feet(length), trick=None)
            return evolve(plain, hide=None) if isinstance(plain, Ground) else plain
        if own and not (state.position.stage or state.position.climbed):
            return None
        if isinstance(piece, Obstacle) and node.kind in OBSTACLES:
            return _from_behind(piece, node, climbing=own)
        if not (it := node.hindrance) or self._forward.base.unbarred(node, self._marks):
            return None
        if isinstance(it, Door):
            return evolve(it, trick=None)
        return Door(name=node.name, actions=it.actions or 1, skills=it.skills, chance=it.chance)

    def _turned(self, track: Track, state: RunnerState) -> RunnerState:
        """The runner's state on the reversed track."""
        (index, offset, stage, climbed), first = state.position, track[0]
        if self.node(0) != index:
            position = Position(0)
        elif first.kind is not Kind.GAP and first.kind is not Kind.BARRIER:
            position = Position(0, self._way[0].length - offset) if offset else Position(1)
        elif first.kind is Kind.BARRIER:
            position = Position(0, climbed=max(1, first.height - climbed))
        else:
            position = _across(Position(0, offset, stage or Stage.UP, climbed), first)
        lasting = (e for e in self._ongoing if e.boosted_at is None and e.held_door is None)
        turned = state.at(0).having(ongoing=tuple(lasting))._replace(position=position)
        if not (progress := state.activity.worked_back):
            return turned
        at_door = track[position.node].kind is Kind.DOOR
        return turned.doing(worked=progress) if at_door else turned.placed(climbed=progress)

    def _position(self, position: Position) -> Position:
        index, offset, stage, climbed = position
        if index == len(self._steps):
            return self._end
        node = self._way[step := self._steps[index]]
        if node.kind is Kind.BARRIER and stage:
            return Position(node.index, climbed=node.height - climbed if stage is Stage.DOWN else 0)
        if node.kind is Kind.GAP and (stage or climbed):
            return _across(Position(node.index, offset, stage or Stage.UP, climbed), node)
        if offset:
            return Position(node.index, node.length - offset)
        beyond = self._way[step - 1].index if step else node.next[0]
        return Position(self._forward.onto(beyond, self._marks)[-1])


def _way_back(
    course: Course, state: RunnerState, trail: frozenset[int], stops: Collection[Position]
) -> tuple[list[Node], Position]:
    """The nodes from the runner's own backward, and the place where they end."""
    way, covered = [course.nodes[state.node]], state.offset
    while True:
        node = way[-1]
        here = [it for it in stops if it.node == node.index and it[:2] < state.position[:2]]
        if here or not node.before or covered > 2 * max(course.stride, course.flight):
            on_level = node.kind in (Kind.GROUND, Kind.WATER)
            return way, Position(
                node.index, max(it.offset for it in here) if here and on_level else 0
            )
        way.append(course.track.came_from(node, trail))
        covered += way[-1].length


def _across(position: Position, gap: Node) -> Position:
    """Mirror a position inside a gap, for a runner that turns to face the other way."""
    index, offset, stage, climbed = position
    if stage is Stage.BOTTOM:
        return Position(index, max(0, gap.length - offset), stage)
    if stage is Stage.UP:
        return Position(index, 0, Stage.DOWN, max(0, gap.depth - climbed))
    return Position(index, gap.length, Stage.UP, max(0, gap.height - climbed))


def _from_behind(piece: Obstacle, node: Node, *, climbing: bool) -> Obstacle:
    """A drop becomes a ledge and a ledge a drop, as does a barrier that is being climbed."""
    jump = node.jump
    same = {"name": node.name, "climbable": piece.climbable, "hazard": piece.hazard}
    same |= {"takeoff": piece.landing, "landing": piece.takeoff, "modifier": piece.modifier}
    same |= {"light": piece.light, "weather": piece.weather, "indoors": piece.indoors}
    if node.kind is Kind.BARRIER:
        if climbing or isinstance(piece, Ledge):
            return Drop(height=Fraction(jump.height), **same)  # type: ignore[arg-type]
        return evolve(piece, trick=None, runup=None, takeoff=piece.landing, landing=piece.takeoff)
    if not jump.width:
        return Ledge(height=Fraction(jump.drop), **same)  # type: ignore[arg-type]
    higher = Fraction(jump.rise - jump.drop)
    gap = piece if isinstance(piece, Gap) else Gap(width=Fraction(jump.width), **same)  # type: ignore[arg-type]
    return evolve(
        evolve(gap, trick=None, runup=None, takeoff=piece.landing, landing=piece.takeoff),
        rise=Fraction(jump.drop),
        drop=Fraction(jump.rise),
        fall=feet(node.depth) + higher,
        wall=max(Fraction(0), jump.wall - higher) if jump.wall else Fraction(0),
        wall_at=_OTHER_END.get(jump.wall_at, jump.wall_at),
    )
