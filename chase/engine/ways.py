"""Where a stride could take a runner: one way for each choice of routes."""

from collections.abc import Iterator
from typing import NamedTuple

from chase.engine.course import Course
from chase.engine.node import OBSTACLES, Kind, Node
from chase.engine.state import ChangedPieces, RunnerState

MOST_WAYS = 64
"""A move stops at a fork that would give it more ways than this."""


_SURFACES = (Kind.GROUND, Kind.WATER)


class Leg(NamedTuple):
    """One node that a move passes."""

    node: Node
    at: int
    """How far into the move the node starts; below zero for the one it begins on."""


class Way(NamedTuple):
    """One path that a stride could take. The last leg is where it runs out or is stopped."""

    legs: tuple[Leg, ...]
    length: int

    def path(self) -> tuple[int, ...]:
        return tuple(leg.node.index for leg in self.legs)


def ways(
    course: Course, state: RunnerState, marks: ChangedPieces, *, flying: bool = False
) -> Iterator[Way]:
    nodes, stride = course.nodes, course.flight if flying else course.stride
    forks: list[tuple[tuple[Leg, ...], int, int, int]] = [((), state.node, -state.offset, 1)]
    while forks:
        before, index, at, count = forks.pop()
        legs = list(before)
        while True:
            legs.append(Leg(node := nodes[index], at))
            if (node.kind in _SURFACES and node.open_air) if flying else node.kind is Kind.GROUND:
                if at + node.length > stride:
                    yield Way(tuple(legs), stride)
                    break
            elif not course.unbarred(node, marks) and not (
                at < stride
                and node.kind in OBSTACLES
                and (
                    node.open_air
                    if flying
                    else course.leap(index, state.resources.dropped).in_stride
                )
            ):
                routes = [entry for entry in node.next if course.admits(entry)]
                count *= len(routes)
                if node.kind is Kind.FORK and at < stride and 0 < count <= MOST_WAYS:
                    forks += [(tuple(legs), entry, at, count) for entry in reversed(routes)]
                else:
                    yield Way(tuple(legs), min(at, stride))
                break
            index, at = node.next[0], at + node.length


def cut(course: Course, way: Way, length: int, marks: ChangedPieces) -> tuple[tuple[int, ...], int]:
    """The path of a move of `length` along the way, and its offset on the last node.

    A move that would end above a gap is carried to the far edge.
    """
    path = []
    for node, at in way.legs:
        path.append(node.index)
        if node.kind is Kind.GROUND:
            if length < at + node.length:
                return tuple(path), max(0, length - at)
        elif length <= at and not course.unbarred(node, marks):
            break
    return tuple(path), 0
