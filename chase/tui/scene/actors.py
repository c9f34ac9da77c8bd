"""Each runner's position and pose in one frame."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from itertools import pairwise
from typing import NamedTuple

from attrs import field, frozen

from chase.engine.node import Kind
from chase.engine.state import IN_PLAY, RunnerState, Stage, Status
from chase.engine.units import units
from chase.play.track_view import TrackView
from chase.scenario.looks import Goal
from chase.scenario.model import Finish, Side
from chase.tui.scene.poses import Gait
from chase.tui.scene.side_layout import Point, Way, way_for

CROWD = 10
"""The most feet that runners who share a place are spread over."""
MOST_SQUEEZE = 3.8
"""How much smaller than heights the distances along the way may be drawn."""
GETAWAY = 14
"""How far a car or a boat has gone in the last picture."""

ARMS_LENGTH = 2.8
"""The feet between two runners that have hold of each other."""

_OVERHEAD = 6.5
_ON_A_BACK = 2.6
_MOB_FIGURES = 3
"""The most figures that are drawn for a mob in one place."""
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
    """In the car, the boat or the doorway that is the finish."""
    lift: float = 0
    """Feet above `at`, in the air or on a friend. The camera does not follow it up."""

    def facing_toward(self, other: Point) -> "Actor":
        ahead = (other.x - self.at.x) or (other.aside - self.at.aside)
        return self._replace(facing=1 if ahead > 0 else -1) if ahead else self


class Shot(NamedTuple):
    """A bullet or a spell on its way from a runner. `age` runs from 0 to 1."""

    runner: int
    ends: tuple[Point, ...]
    age: float
    spell: bool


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
    shot: Shot | None = None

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
    actors = _spread({n: _actor(way, view, n) for n in here}, view)
    actors = with_riders(_with_holders(_parted(actors, way), view), view)
    left_behind = any(states[n].status in IN_PLAY for n in quarry)
    away = not left_behind and any(actor.aboard for actor in actors.values())
    return Moment(view, way, actors, focus, piece, float(away))


def with_riders(actors: dict[int, Actor], view: TrackView) -> dict[int, Actor]:
    """The actors, with each carried friend on its carrier's back."""
    riders = {}
    for runner in actors:
        if (number := view.runners[runner].carrier) is not None and number in actors:
            carrier = actors[number]
            low = carrier.gait in (Gait.SPRAWL, Gait.SWIM, Gait.FLY)
            riders[runner] = carrier._replace(
                at=carrier.at.beside(-1.3 * carrier.facing),
                gait=Gait.SPRAWL if low else Gait.RIDE,
                status=Status.CARRIED,
                lift=carrier.lift + (1.2 if low else _ON_A_BACK),
            )
    return actors | riders


def took_bait(view: TrackView, runner: int) -> bool:
    who = view.runners[runner]
    gone = who.side is Side.PURSUER and who.state.status is Status.GONE
    return gone and who.state.node in view.bait & view.marks


def _with_holders(actors: dict[int, Actor], view: TrackView) -> dict[int, Actor]:
    """The actors, with each holder gripping its catch from behind."""
    grips = {view.runners[runner].holder: runner for runner in actors}
    for runner in actors:
        catch = grips.get(runner, _catch_of(view, runner))
        if catch is not None and (held := actors.get(catch)) and _close(view, runner, catch):
            at, own = held.at.beside(-ARMS_LENGTH * held.facing), actors[runner].at
            if own.x == at.x and 0 < at.y - own.y < _OVERHEAD:  # It pulls at a climber's legs.
                at = at._replace(y=own.y)
            actors[runner] = actors[runner]._replace(
                at=at, gait=Gait.GRAB, facing=held.facing, lift=0
            )
    return actors


def _close(view: TrackView, one: int, other: int) -> bool:
    return abs(view.runners[one].lead - view.runners[other].lead) <= units(_WITH_ITS_CATCH)


def _catch_of(view: TrackView, runner: int) -> int | None:
    """The quarry that a pursuer has left the chase with."""
    who, runners = view.runners[runner], view.runners
    if who.state.status is not Status.GONE or who.side is Side.QUARRY or took_bait(view, runner):
        return None
    caught = (n for n in runners if runners[n].state.status is Status.CAUGHT)
    near = (n for n in caught if _close(view, runner, n))
    return min(near, key=lambda n: abs(runners[n].lead - who.lead), default=None)


def _on_stage(view: TrackView, runner: int) -> bool:
    """Whether a runner is drawn. A pursuer that has left is still drawn beside its catch."""
    who = view.runners[runner]
    if who.state.status is not Status.GONE:
        return who.state.status is not Status.OFFSTAGE
    return took_bait(view, runner) or _catch_of(view, runner) is not None


def _in_view(view: TrackView, focus: int | None) -> int | None:
    """The runner to follow: `focus` if it is drawn, or else another, preferably in play."""
    shown = [runner for runner in view.runners if _on_stage(view, runner)]
    if focus in shown:
        return focus
    return min(shown, key=lambda n: view.runners[n].state.status not in IN_PLAY, default=None)


def _actor(way: Way, view: TrackView, runner: int) -> Actor:
    who = view.runners[runner]
    state, piece = who.state, way[who.state.node].node.piece
    enclosed = isinstance(piece, Finish) and piece.look is not Goal.FLAG
    # On the wall of a gap, a climber faces the wall whichever way it is going.
    turned = {Stage.DOWN: True, Stage.UP: False}.get(state.position.stage, state.activity.turned)
    actor = Actor(
        way.place(state),
        _gait(way, state),
        facing=-1 if turned and not (state.position.climbed and not state.position.stage) else 1,
        status=state.status,
        aboard=enclosed and state.status is Status.ESCAPED,
    )
    if who.holds_door and state.ready and (door := way.behind(state.node, Kind.DOOR)):
        return actor._replace(at=Point(door.end, door.far, 2.4), gait=Gait.BRACE, facing=-1)
    if took_bait(view, runner):
        return actor._replace(gait=Gait.CROUCH)
    return actor._replace(gait=Gait.FLY, lift=_OVERHEAD) if who.flying else actor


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
        return Gait.CROUCH if here.kind is Kind.HIDE else Gait.CHEER
    if state.activity.held:
        return Gait.STRUGGLE
    if state.activity.stall:
        return Gait.COWER if state.activity.frozen else Gait.KNEEL
    if way.place(state).y > here.near:
        return Gait.CLIMB
    if state.activity.worked or state.activity.worked_back:
        return Gait.WORK
    return Gait.RUN if state.offset and here.kind is Kind.GROUND else Gait.STAND


def _spread(actors: dict[int, Actor], view: TrackView) -> dict[int, Actor]:
    """Put runners that share a place in single file, with the quarry in front and the held last.

    A mob takes only a few places in the file, and the rest of it stands hidden behind those.
    """
    places: dict[tuple[Point, float, bool], dict[Hashable, list[int]]] = defaultdict(dict)
    mobs: Counter[Hashable] = Counter()
    runners = view.runners
    afoot = [n for n in actors if runners[n].carrier is None]
    for n in sorted(
        afoot, key=lambda n: (runners[n].side is Side.PURSUER, runners[n].holder is not None)
    ):
        place, mob = (actors[n].at, actors[n].lift, actors[n].aboard), (runners[n].group, actors[n])
        slot = (mob, mobs[mob] % _MOB_FIGURES) if runners[n].group else n
        places[place].setdefault(slot, []).append(n)
        mobs[mob] += 1
    spread = dict(actors)
    for (at, *_), slots in places.items():
        step = min(3.4, CROWD / len(slots))
        front = at.aside + (step * (len(slots) - 1) if at.aside > 0 else 0)
        # Those who hold a door stand nearest to it, and it is behind them.
        crowd = sorted(slots.values(), key=lambda slot: actors[slot[0]].gait is Gait.BRACE)
        for rank, some in enumerate(crowd):
            spot = at._replace(aside=front - rank * step)
            spread |= {runner: actors[runner]._replace(at=spot) for runner in some}
    return spread


def _parted(actors: dict[int, Actor], way: Way) -> dict[int, Actor]:
    """Step apart runners who are a few feet from each other, whom a wide view would draw as one.

    No one is moved toward the end of a piece that is near, where there may be a wall or a drop.
    """
    for side in (1, -1):
        points = sorted({it.at for it in actors.values() if not it.lift}, reverse=side < 0)
        moved: dict[Point, Point] = {}
        for last, at in pairwise(points):
            ground, other = way.under(at), moved.get(last, last)
            apart = side * ((at.x - other.x) / MOST_SQUEEZE + at.aside - other.aside)
            room = (ground.end - at.x if side > 0 else at.x - ground.start) / MOST_SQUEEZE
            if at[:2] == last[:2]:  # Those in one file move together.
                moved[at] = at.beside(other.aside - last.aside)
            elif at.y == other.y and ground.kind is Kind.GROUND:
                step = min(ARMS_LENGTH - apart, room - ARMS_LENGTH, ARMS_LENGTH)
                moved[at] = at.beside(side * max(0, step))
        actors = {n: it._replace(at=moved.get(it.at, it.at)) for n, it in actors.items()}
    return actors
