"""How far a style looks ahead, so that a choice is quick on a track of any length."""

from bisect import bisect_right

from chase.engine.course import Course
from chase.engine.node import OBSTACLES, Kind, Node
from chase.engine.reachability import Reachability
from chase.engine.state import Dropped, RunnerState
from chase.odds.canonical import Canonical
from chase.scenario.model import Door

_LONG, _TOO_LONG = 26, 32
"""Nodes. A stretch ends at the first stop after the one, and anywhere after the other."""
_MOST_STRIDES = 200


class Horizon:
    """Divides the track into sections, so that a style need look only to the end of one.

    A section ends where every way brings the runner to a stop in the same state, since what lies
    beyond then costs the same whatever it chooses. Only a very long one ends anywhere else.
    """

    def __init__(self, course: Course, access: Reachability) -> None:
        self._course, self._access = course, access
        self._canonical = Canonical(course)
        self._starts = [0]
        self.last = course.nodes[-1].line + 1
        """Just beyond the end of the track."""

    def end(self, state: RunnerState) -> int:
        """Where the runner's section ends, as a place on the track's line."""
        line, starts = self._course.track.line(state), self._starts
        while starts[-1] <= line:
            starts = self._starts = [*starts, self._next_start(starts[-1])]
        place = bisect_right(starts, line)
        start, most = starts[place - 1], _MOST_STRIDES * self._course.stride
        return min(starts[place], line + most - (line - start) % most)

    def _next_start(self, line: int) -> int:
        nodes, has_exit = self._course.nodes, False
        first = bisect_right(nodes, line, key=lambda node: node.line)
        for count, node in enumerate(nodes[first:]):
            has_exit = has_exit or node.kind is Kind.FINISH
            if node.lane or node.kind is Kind.FINISH:
                continue
            harmless = not has_exit and self._meets_alike(node)
            if count >= _TOO_LONG or ((harmless or count >= _LONG) and self._stops(node)):
                return node.line
        return self.last

    def _meets_alike(self, node: Node) -> bool:
        """Whether wounds and gear make no difference from here on, and a finish is in reach."""
        sheet = self._course.runner
        hardy = not (sheet.hp and self._canonical.harm[node.index])
        unladen = not (sheet.load or sheet.hands)
        return hardy and unladen and self._access.can_finish(node.index, frozenset())

    def _stops(self, node: Node) -> bool:
        course = self._course
        if any(course.nodes[index].kind is not Kind.GROUND for index in node.before):
            return False
        if node.kind in OBSTACLES:
            return not course.leap(node.index, Dropped.NOTHING).in_stride
        shuts = isinstance(node.hindrance, Door) and not node.hindrance.stays_open
        return shuts or node.kind is Kind.WATER
