"""The one way through the track's forks that is drawn, laid out in feet."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from operator import attrgetter
from typing import NamedTuple

from attrs import evolve, frozen

from chase.engine.node import OBSTACLES, Kind, Node
from chase.engine.state import RunnerState, Stage
from chase.engine.units import FOOT
from chase.play.track_view import TrackView, is_blank, leads_out_of_sight
from chase.scenario.looks import Goal, Look
from chase.scenario.model import Finish, Ground, Piece, Side
from rules.conditions import Conditions, Terrain
from rules.jump import WallAt

BEYOND = 100_000.0
"""How far the ground goes on past either end of the track."""
INTERIORS = frozenset({Look.STAIRS, Look.HALL, Look.WARD, Look.SEWER, Look.TOMB})

_WALL_AT = {WallAt.START: 0.0, WallAt.MIDDLE: 0.5, WallAt.END: 1.0}
_ELBOW_ROOM = 9
_WET = 0.01
_HANGS = 5
"""How far below an edge are the feet of a runner that hangs from it."""
_STANDS_OFF = {
    Kind.BARRIER: 2.4,
    Kind.DOOR: 2.4,
    Kind.TRICK: 2.4,
    Kind.DEAD_END: 1.6,
    Kind.FINISH: 1.2,
    Kind.GAP: 1.2,
    Kind.WATER: 1.2,
}
_MARKERS = (Kind.FORK, Kind.TRICK, Kind.HIDE)
_BREAKS = (*OBSTACLES, Kind.DOOR, Kind.WATER)


class Point(NamedTuple):
    """A place in the side view, in feet along the way and above its start."""

    x: float
    y: float
    aside: float = 0
    """A step along that does not zoom, so that a figure stands by a fence and not in it."""

    def beside(self, feet: float) -> "Point":
        return self._replace(aside=self.aside + feet)

    def raised(self, feet: float) -> "Point":
        return self._replace(y=self.y + feet)

    def toward(self, other: "Point", share: float) -> "Point":
        return Point(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))


@frozen
class Stretch:
    """A node, where it lies. `near` and `far` are the height of the ground at its two ends."""

    node: Node
    kind: Kind
    start: float
    end: float
    near: float
    far: float
    conditions: Conditions
    look: Look
    indoors: bool
    seen: bool = True
    """False for the mist that begins where sight ends."""

    @property
    def bottom(self) -> float:
        return self.near - (self.node.depth / FOOT if self.kind is Kind.GAP else 0)

    @property
    def water(self) -> float | None:
        """The height of the surface, if there is water here to swim in."""
        wet = self.kind is Kind.WATER or (self.kind is Kind.GAP and self.node.flooded)
        return self.bottom if wet else None

    @property
    def wall(self) -> float:
        """Where a barrier, or the wall in a gap, stands."""
        return self.start + (self.end - self.start) * _WALL_AT[self.node.jump.wall_at]

    @property
    def top(self) -> float:
        return self.near + (float(self.node.jump.height) if self.kind is not Kind.GROUND else 0)


class Way:
    """The stretches of one way through the track's forks, placed end to end."""

    def __init__(self, view: TrackView, through: int, liked: list[frozenset[int]]) -> None:
        """It passes the node `through`; at other forks it takes the first of the `liked` routes."""
        self.stretches = list(_laid(list(_walk(view.nodes, through, liked))))
        self._order = {each.node.index: n for n, each in enumerate(self.stretches)}
        first, last = self.stretches[0], self.stretches[-1]
        moored = isinstance(last.node.piece, Finish) and last.node.piece.look is Goal.BOAT
        beyond = _apron(last, Kind.WATER if moored else Kind.GROUND, last.end)
        self.landscape = [
            _apron(first, Kind.GROUND, -BEYOND),
            *(each for each in self.stretches if each.end > each.start),
            evolve(beyond, seen=not leads_out_of_sight(last.node)),
        ]

    def __contains__(self, node: int) -> bool:
        return node in self._order

    def __getitem__(self, node: int) -> Stretch:
        return self.stretches[self._order[node]]

    def between(self, first: int, last: int) -> list[Stretch]:
        return self.stretches[self._order[first] : self._order[last]]

    def place(self, state: RunnerState) -> Point:
        here, climbed = self[state.node], state.position.climbed / FOOT
        x = here.start + state.offset / FOOT
        if state.position.stage is Stage.DOWN:
            return Point(here.start, here.near - climbed, 1.1)
        if state.position.stage is Stage.UP:
            return Point(here.end, min(here.far, here.bottom + climbed), -1.1)
        if state.position.stage:
            return Point(x, here.bottom, 1.1 if x == here.start else -1.1 * (x == here.end))
        if here.kind is Kind.BARRIER and state.position.climbed:
            # The hands are at the top when the climb is done, with the feet still well below.
            height = here.top - here.near
            feet = min(climbed, max(height - _HANGS, height / 3))
            return Point(x, here.near + feet, -1.2 if here.far > here.near else -1.9)
        if state.activity.worked_back and (
            behind := self.behind(state.node, *OBSTACLES, Kind.DOOR, Kind.TRICK)
        ):
            height = state.activity.worked_back / FOOT if behind.kind in OBSTACLES else 0
            return Point(x, here.near + height, _STANDS_OFF[behind.kind] * (0.8 if height else 1))
        return Point(
            x, here.near, self._clear_of_ends(here, x) if state.offset else self._aside(here)
        )

    def behind(self, node: int, *kinds: Kind) -> Stretch | None:
        """The last stretch of one of these kinds before a node."""
        earlier = reversed(self.stretches[: self._order[node]])
        return next((each for each in earlier if each.kind in kinds), None)

    def under(self, at: Point) -> Stretch:
        """The land or water below a point."""
        find = bisect_left if at.aside < 0 else bisect_right
        return self.landscape[max(0, find(self.landscape, at.x, key=attrgetter("start")) - 1)]

    def afloat(self, at: Point) -> bool:
        level = self.under(at).water
        return level is not None and at.y <= level + _WET

    def swimming(self, state: RunnerState) -> bool:
        return state.position.stage in (Stage.NONE, Stage.BOTTOM) and self.afloat(self.place(state))

    def just_crossed(self, here: Stretch) -> Kind | None:
        """The kind of obstacle, door or water that ends where this stretch begins."""
        earlier = reversed(self.stretches[: self._order[here.node.index]])
        solid = (it.kind for it in earlier if it.kind not in _MARKERS and not is_blank(it.node))
        return kind if (kind := next(solid, None)) in _BREAKS else None

    def _clear_of_ends(self, here: Stretch, x: float) -> float:
        """A step away from an obstacle a few feet off, which a wide view would draw a runner in."""
        if here.kind is not Kind.GROUND:
            return 0
        later = self.stretches[self._order[here.node.index] + 1 :]
        ahead = next((it.kind for it in later if it.kind not in _MARKERS), None)
        ends = (self.just_crossed(here), x - here.start, 1), (ahead, here.end - x, -1)
        return sum(
            side * _STANDS_OFF[kind] * max(0, 1 - feet / _ELBOW_ROOM)
            for kind, feet, side in ends
            if kind in _BREAKS
        )

    def _aside(self, here: Stretch) -> float:
        crossed, piece = self.just_crossed(here), here.node.piece
        if here.kind is crossed is Kind.WATER:
            return 0
        moored = isinstance(piece, Finish) and piece.look is Goal.BOAT
        if crossed and here.kind in (*_MARKERS, Kind.GROUND, Kind.FINISH) and not moored:
            return _STANDS_OFF[crossed]
        if here.kind in _STANDS_OFF:
            return -_STANDS_OFF[here.kind]
        order = self._order[here.node.index]
        past_a_trick = order and self.stretches[order - 1].kind is Kind.TRICK
        return _STANDS_OFF[Kind.TRICK] if past_a_trick else -2.4 * (here.kind is Kind.FORK)


def way_for(view: TrackView, focus: int | None, route: tuple[int, ...], piece: int | None) -> Way:
    """The way to draw. At a fork it takes `route`, or else one that a runner has taken."""
    runners = view.runners
    others = sorted(runners, key=lambda n: (n != focus, runners[n].side is not Side.QUARRY))
    through = 0 if focus is None else runners[focus].state.node
    liked = [frozenset(route), *(runners[n].trail for n in others)]
    return Way(view, through if piece is None else piece, liked)


def _walk(track: Mapping[int, Node], through: int, liked: list[frozenset[int]]) -> Iterator[Node]:
    leads_there = {through}
    for node in reversed(list(track.values())):
        if node.index in leads_there:
            leads_there.update(node.before)
    node = track[min(leads_there)]
    while node.next:
        yield node
        onward = [index for index in node.next if index in leads_there] or node.next
        node = track[next((i for some in liked for i in onward if i in some), onward[0])]
    yield node


def _laid(nodes: list[Node]) -> Iterator[Stretch]:
    """Place the nodes end to end, each with the look of the last ground before it."""
    grounds = [node for node in nodes if node.kind is Kind.GROUND and node.length]
    look = _look(grounds[0], None) if grounds else Look.FIELD
    roofs = _under_a_roof(grounds)
    roofed = bool(grounds) and grounds[0].index in roofs
    x = y = 0.0
    for node in nodes:
        if node.kind is Kind.GROUND and node.length:
            look, roofed = _look(node, look), node.index in roofs
        end, far = x + node.length / FOOT, y + float(node.jump.rise - node.jump.drop)
        indoors = roofed or _indoors(node)
        yield Stretch(node, node.kind, x, end, y, far, node.conditions, look, indoors)
        x, y = end, far


def _under_a_roof(grounds: list[Node]) -> set[int]:
    """Stairs may be a fire escape or a gantry, so they need `indoors`, or a roof at both ends."""
    looks = [node.piece.look if isinstance(node.piece, Ground) else None for node in grounds]
    sure = [
        _indoors(node) or (look in INTERIORS and look is not Look.STAIRS)
        for node, look in zip(grounds, looks, strict=True)
    ]
    return {
        node.index
        for n, node in enumerate(grounds)
        if sure[n] or (looks[n] is Look.STAIRS and n and sure[n - 1] and all(sure[n + 1 : n + 2]))
    }


def _indoors(node: Node) -> bool:
    return isinstance(node.piece, Piece) and node.piece.indoors


def _look(node: Node, last: Look | None) -> Look:
    piece = node.piece
    assert isinstance(piece, Ground)
    if piece.look:
        return piece.look
    if last and piece.indoors == (last in INTERIORS):
        return last
    return Look.HALL if piece.indoors else Look.STREET


def _apron(edge: Stretch, kind: Kind, start: float) -> Stretch:
    clear = evolve(edge.conditions, terrain=Terrain.CLEAR)
    return evolve(edge, kind=kind, start=start, end=start + BEYOND, far=edge.near, conditions=clear)
