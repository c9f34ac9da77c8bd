"""The scenario's pieces as a graph, whose nodes are numbered in the direction of the chase."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from chase.engine.node import OBSTACLES, Kind, Node
from chase.engine.obstacles import measure
from chase.engine.state import RunnerState, Stage
from chase.engine.units import units
from chase.scenario import model
from chase.scenario.model import Finish, Piece, Route, Scenario, Trick, extent
from chase.scenario.validation import start_of
from rules.check import damage
from rules.conditions import Conditions, Terrain, Weather

_KINDS = {"ledge": Kind.BARRIER, "drop": Kind.GAP}
_MARKERS = (Kind.FORK, Kind.TRICK, Kind.HIDE)
"""Nodes of no length that do not break up the ground."""
_PLACES = (Kind.GROUND, Kind.WATER)


class Spot(NamedTuple):
    """A runner's place, in the numbers that the referee compares."""

    line: int
    height: int
    """On a barrier or inside a gap: the height above its near side."""
    left: int
    lane_from: int
    lane_to: int
    """The stretch of the line that its route holds, with any forks inside it."""


class Track:
    """A scenario's track as numbered nodes, with the distances along it."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.nodes: list[Node] = []
        self._heads: list[int] = []
        self._lane_ends: dict[int, int] = {}
        ends = self._lay(scenario.track, [], 0, self._heads)
        self._add(Kind.FINISH, scenario.finish.name, scenario.finish, ends, 0)
        self._lane_ends[0] = len(self.nodes) - 1
        self._survey()
        self._count_down()
        self.has_tricks = any(node.kind is Kind.TRICK for node in self.nodes)
        tricks = {node.index: node.hindrance for node in self.nodes if node.kind is Kind.TRICK}
        self.bait = {n: it.bait for n, it in tricks.items() if isinstance(it, Trick) and it.bait}
        """By node, the chance that a trick draws a pursuer off."""
        self.numbers = {runner.name: number for number, runner in enumerate(scenario.runners)}
        self.way_between = lru_cache(1 << 14)(self._way_between)

    def __getitem__(self, index: int) -> Node:
        return self.nodes[index]

    def start(self, feet: Fraction) -> tuple[int, int]:
        """The node and offset that lie so many feet along."""
        found = start_of(self.scenario.track, feet)
        if isinstance(found, str):
            raise ValueError(found)
        node = self.nodes[self._heads[found[0]]]
        return node.index + (node.kind is Kind.TRICK), units(found[1])

    def left(self, state: RunnerState) -> int:
        """The shortest distance to a finish."""
        return self.nodes[state.node].left - state.offset

    def line(self, state: RunnerState) -> int:
        """A runner's place as one number that grows along the track. Height makes no difference."""
        node, offset, stage, _ = state.position
        return self.nodes[node].line + (1 if stage else offset)

    def spot(self, state: RunnerState) -> Spot:
        index, offset, stage, height = state.position
        node = self.nodes[index]
        if stage:
            height = -height if stage is Stage.DOWN else height - node.depth
        line = self.line(state) if offset or stage or height else node.anchor
        last = self.nodes[self._lane_ends[node.lane]]
        lane = self.nodes[node.lane].line, last.line + last.length
        return Spot(line, height, node.left - offset, *lane)

    def lane_end(self, entry: int) -> int:
        """The last node of the route that begins at `entry`."""
        return self._lane_ends[entry]

    def routes_in(self, path: tuple[int, ...]) -> tuple[int, ...]:
        if len(path) == 1:
            return ()
        return tuple(index for index in path[1:] if self.nodes[index].route)

    def way_back(self, state: RunnerState, distance: int) -> Iterator[Node]:
        """The nodes behind a runner that end within `distance`, until routes join."""
        node, distance = self.nodes[state.node], distance - state.offset
        while distance >= 0 and len(node.before) == 1:
            node = self.nodes[node.before[0]]
            yield node
            distance -= node.length

    def came_from(self, node: Node, trail: frozenset[int]) -> Node:
        """The node before this one, by the routes that a runner took."""
        taken = (index for index in node.before if self.nodes[index].lane in trail)
        return self.nodes[next(taken, node.before[0])]

    def _way_between(self, first: int, last: int) -> tuple[Node, ...] | None:
        """The shortest way from one node up to a later one, without that one; None if none."""
        found: dict[int, tuple[int, int]] = {first: (0, first)}
        for node in self.nodes[first:last]:
            for index in node.next if node.index in found else ():
                way = found[node.index][0] + node.length, node.index
                found[index] = min(way, found.get(index, way))
        passed: list[Node] = []
        while last in found and last != first:
            passed.append(self.nodes[last := found[last][1]])
        return tuple(reversed(passed)) if last == first else None

    def _add(
        self, kind: Kind, name: str, piece: Piece | Finish | Route, after: list[int], lane: int
    ) -> Node:
        node = Node(len(self.nodes), kind, name, piece, lane, before=after)
        for index in after:
            self.nodes[index].next.append(node.index)
        self.nodes.append(node)
        return node

    def _lay(
        self, pieces: tuple[Piece, ...], ends: list[int], lane: int, heads: list[int]
    ) -> list[int]:
        """Add the pieces after the nodes `ends`, and give the new loose ends."""
        for piece in pieces:
            heads.append(len(self.nodes))
            if piece.trick:
                trick = self._add(Kind.TRICK, piece.trick.name, piece, ends, lane)
                trick.hindrance, ends = piece.trick, [trick.index]
            kind = _KINDS.get(piece.kind) or Kind(piece.kind)
            node = self._add(kind, piece.title, piece, ends, lane)
            node.length, ends = units(extent(piece)), [node.index]
            node.hindrance = piece if isinstance(piece, model.Door) else None
            node.hazard = (damage(piece.hazard, "hazard"),) if piece.hazard else ()
            if isinstance(piece, model.Ground) and piece.hide:
                ends = [self._add(Kind.HIDE, piece.hide.name, piece, ends, lane).index]
            if isinstance(piece, model.Fork):
                ends = [end for route in piece.routes for end in self._branch(route, node)]
        return ends

    def _branch(self, route: Route, fork: Node) -> list[int]:
        entry = len(self.nodes)
        ends = self._lay(route.track, [fork.index], entry, [])
        if route.finish:
            self._add(Kind.FINISH, route.finish.name, route.finish, ends, entry)
        elif route.dead_end:
            self._add(Kind.DEAD_END, "Dead end", route, ends, entry)
        self.nodes[entry].route = route
        self._lane_ends[entry] = len(self.nodes) - 1
        return ends if route.rejoins else []

    def _survey(self) -> None:
        """Give each node its place on the line, its conditions and, for an obstacle, its jump."""
        line = 0
        behind: list[tuple[Conditions, Fraction]] = []
        for node in self.nodes:
            node.line = line
            node.anchor = self.nodes[node.before[0]].anchor if node.route else line
            line += node.length + 2
            ways = [behind[index] for index in node.before] or [(self._outdoors(), Fraction(0))]
            ground, runup = ways[0][0], min(runup for _, runup in ways)
            node.conditions = self._conditions(node, ground)
            node.open_air = self._is_open(node)
            if node.kind in (Kind.GROUND, Kind.FORK):
                self._join_stretch(node)
            if node.kind is Kind.GROUND:
                assert isinstance(node.piece, Piece)
                behind.append((node.conditions, runup + extent(node.piece)))
            else:
                passed = node.kind in _MARKERS
                behind.append((ground, runup if passed else Fraction(0)))
        for node in self.nodes:
            if node.kind in OBSTACLES:
                runup = min((behind[index][1] for index in node.before), default=Fraction(0))
                measure(node, runup, self._beyond(node))

    def _join_stretch(self, ground: Node) -> None:
        """Ground, or a fork, goes on with the stretch before it, unless routes rejoin there."""
        ground.stretch, last = ground.index, ground
        while len(last.before) == 1 and (last := self.nodes[last.before[0]]).kind in _MARKERS:
            continue
        alike = ground.kind is Kind.FORK or last.conditions == ground.conditions
        if last is not ground and last.kind is Kind.GROUND and alike:
            ground.stretch, ground.along = last.stretch, last.along + last.length

    def _is_open(self, node: Node) -> bool:
        """Anything but ground and water is as open as what leads to it."""
        if getattr(node.piece, "indoors", False):
            return False
        if node.kind in _PLACES:
            return node.conditions.terrain is not Terrain.DENSE
        return all(self.nodes[index].open_air for index in node.before)

    def _outdoors(self) -> Conditions:
        return Conditions(weather=self.scenario.weather, light=self.scenario.light)

    def _conditions(self, node: Node, ground: Conditions) -> Conditions:
        piece = node.piece
        if node.kind is Kind.HIDE or not isinstance(piece, Piece):
            return ground
        usual = self._outdoors() if piece.kind in _PLACES else ground
        terrain = usual.terrain
        if isinstance(piece, model.Ground):
            terrain = piece.terrain or (Terrain.OBSTRUCTED if piece.indoors else Terrain.CLEAR)
        weather = piece.weather or (Weather.DRY if piece.indoors else usual.weather)
        return Conditions(terrain, weather, piece.light or usual.light, piece.modifier)

    def _beyond(self, node: Node) -> Node:
        """What a jump over this node lands on."""
        node = self.nodes[node.next[0]]
        while node.kind in (Kind.FORK, Kind.TRICK):
            node = self.nodes[node.next[0]]
        return node

    def _count_down(self) -> None:
        leads_out: set[int] = set()
        for node in reversed(self.nodes):
            onward = [self.nodes[index].left for index in node.next if index in leads_out]
            if onward or node.kind is Kind.FINISH:
                leads_out.add(node.index)
                node.left = node.length + min(onward, default=0)
        for node in self.nodes:
            if node.index not in leads_out and node.before:
                last = self.nodes[node.before[0]]
                node.left = last.left - last.length
