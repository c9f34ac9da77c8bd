"""Each runner's position and pose in one frame."""

from collections import defaultdict
from typing import NamedTuple

from attrs import field, frozen

from chase.engine.node import Kind
from chase.engine.state import IN_PLAY, RunnerState, Stage, Status
from chase.engine.units import units
from chase.play.track_view import TrackView
from chase.scenario.model import Finish, Goal, Side
from chase.tui.scene.poses import Gait
from chase.tui.scene.side_layout import Point, Way, way_for

CROWD = 10
"""The most feet that runners who share a place are spread over."""
GETAWAY = 14
"""How far a car or a boat has gone in the last picture."""

_WITH_ITS_CATCH = 30
_FATES = {Status.CAUGHT: Gait.KNEEL, Status.OUT: Gait.SPRAWL, Status.HIDING: Gait.CROUCH}


class Actor(NamedTuple):
    """A runner as it is drawn: its place, its pose and which way it faces."""

    at: Point
    gait: Gait = Gait.STAND
    frame: int = 2
    facing: int = 1
    status: Status = Status.RUNNING
    aboard: bool = False
    """Inside the finish, so only the name is drawn."""


class Burst(NamedTuple):
    """A splash, dust or a blow. `age` runs from 0 to 1."""

    at: Point
    marks: str
    age: float


@frozen
class Moment:
    """All that one frame shows. `actors` are the runners on this way."""

    view: TrackView
    way: Way
    actors: dict[int, Actor] = field(hash=False)
    focus: int | None = None
    piece: int | None = None
    away: float = 0
    """How far through the getaway it is."""
    tick: int = 0
    arc: tuple[Point, ...] = ()
    burst: Burst | None = None

    @property
    def centre(self) -> Point:
        if self.piece is not None:
            stretch = self.way[self.piece]
            return Point((stretch.start + stretch.end) / 2, stretch.near)
        return self.actors[self.focus].at if self.focus in self.actors else Point(0, 0)


def still(
    view: TrackView, focus: int | None, route: tuple[int, ...] = (), piece: int | None = None
) -> Moment:
    """The frame for a view at rest, centred on the runner `focus` or on the node `piece`."""
    focus = _in_view(view, focus)
    piece = piece if piece in view.nodes else None
    return staged(view, way_for(view, focus, route, piece), focus, piece)


def staged(view: TrackView, way: Way, focus: int | None, piece: int | None = None) -> Moment:
    """Put the runners on a way through the track."""
    states = {n: runner.state for n, runner in view.runners.items()}
    quarry = [n for n, runner in view.runners.items() if runner.side is Side.QUARRY]
    here = [n for n in view.runners if states[n].node in way and _on_stage(view, n)]
    actors = _spread({n: _actor(way, states[n]) for n in here}, quarry)
    left_behind = any(states[n].status in IN_PLAY for n in quarry)
    away = not left_behind and any(actor.aboard for actor in actors.values())
    return Moment(view, way, actors, focus, piece, float(away))


def _on_stage(view: TrackView, runner: int) -> bool:
    """Whether a runner is drawn. A pursuer that has left is still drawn beside its catch."""
    who = view.runners[runner]
    if who.state.status is not Status.GONE:
        return who.state.status is not Status.OFFSTAGE
    if who.side is Side.QUARRY:
        return False
    caught = (other for other in view.runners.values() if other.state.status is Status.CAUGHT)
    apart = (abs(other.lead - who.lead) for other in caught)
    return any(distance <= units(_WITH_ITS_CATCH) for distance in apart)


def _in_view(view: TrackView, focus: int | None) -> int | None:
    """The runner to follow: `focus` if it is drawn, or else another, preferably in play."""
    shown = [runner for runner in view.runners if _on_stage(view, runner)]
    if focus in shown:
        return focus
    return min(shown, key=lambda n: view.runners[n].state.status not in IN_PLAY, default=None)


def _actor(way: Way, state: RunnerState) -> Actor:
    piece = way[state.node].node.piece
    enclosed = isinstance(piece, Finish) and piece.look is not Goal.FLAG
    return Actor(
        way.place(state),
        _gait(way, state),
        facing=-1 if state.position.stage is Stage.DOWN else 1,
        status=state.status,
        aboard=enclosed and state.status is Status.ESCAPED,
    )


def _gait(way: Way, state: RunnerState) -> Gait:
    here = way[state.node]
    if way.swimming(state):
        return Gait.SWIM
    if state.position.stage in (Stage.DOWN, Stage.UP) or state.position.climbed:
        return Gait.CLIMB
    if state.status is Status.GONE:
        return Gait.GRAB
    if state.status in _FATES or state.activity.prone:
        return _FATES.get(state.status, Gait.SPRAWL)
    if state.status is Status.ESCAPED:
        return Gait.CHEER
    if state.activity.stall:
        return Gait.KNEEL
    if state.activity.worked:
        return Gait.WORK
    return Gait.RUN if state.offset and here.kind is Kind.GROUND else Gait.STAND


def _spread(actors: dict[int, Actor], quarry: list[int]) -> dict[int, Actor]:
    """Put runners that share a place in single file, with the quarry in front."""
    places: dict[Point, list[int]] = defaultdict(list)
    for runner in sorted(actors, key=lambda runner: runner not in quarry):
        places[actors[runner].at].append(runner)
    spread = {}
    for at, crowd in places.items():
        step = min(3.4, CROWD / len(crowd))
        front = at.aside + (step * (len(crowd) - 1) if at.aside > 0 else 0)
        for rank, runner in enumerate(crowd):
            spread[runner] = actors[runner]._replace(at=at._replace(aside=front - rank * step))
    return spread
