"""Where a runner could ever get to. Sets of nodes are bit masks."""

from functools import cache, lru_cache

from chase.engine.course import Course
from chase.engine.node import Kind
from chase.engine.state import ChangedPieces


class Reachability:
    """The parts of the track that one runner could reach, given the nodes that it cannot pass."""

    def __init__(self, course: Course, barred: frozenset[int]) -> None:
        self._course = course
        nodes = course.nodes
        self.barred = barred
        """The nodes that it cannot pass, unless someone else opens them."""
        self._refuges = sum(1 << n.index for n in nodes if n.kind in (Kind.FINISH, Kind.HIDE))
        self._finishes = sum(1 << n.index for n in nodes if n.kind is Kind.FINISH)
        self._distances = lru_cache(1024)(self._distances_from)
        self._masks = cache(self._onward_masks)
        self._masks_going_back = cache(self._anywhere_masks)

    def onward(self, node: int, marks: ChangedPieces) -> int:
        """The nodes that the runner can reach from a node by going forward, that one included."""
        return self._masks(self.barred - marks)[node]

    def anywhere(self, node: int, marks: ChangedPieces) -> int:
        """The nodes that the runner can reach from a node if it may go back first."""
        return self._masks_going_back(self.barred - marks)[node]

    def distance(self, start: int, end: int, marks: ChangedPieces) -> int:
        """The length of the runner's shortest path between the near edges of two nodes."""
        # Rounded up, so that one table serves for all the nodes near by.
        return self._distances(start, end | 15, self.barred - marks)[end]

    def has_refuge(self, node: int, marks: ChangedPieces) -> bool:
        """Whether a finish or a hiding place is still within reach."""
        return bool(self.onward(node, marks) & self._refuges)

    def can_finish(self, node: int, marks: ChangedPieces) -> bool:
        return bool(self.onward(node, marks) & self._finishes)

    def gets_through(self, entry: int, marks: ChangedPieces) -> bool:
        """Whether it can take this route to wherever the route ends."""
        course = self._course
        last, barred = course.track.lane_end(entry), self.barred - marks
        reached = self.onward(entry, marks)
        return course.admits(entry) and any(
            reached >> node.index & 1 and node.index not in barred
            for node in course.nodes[entry : last + 1]
            if not node.next or node.next[0] > last
        )

    def _onward_masks(self, barred: frozenset[int]) -> list[int]:
        masks = [1 << node.index for node in self._course.nodes]
        for node in reversed(self._course.nodes):
            for index in () if node.index in barred else node.next:
                masks[node.index] |= masks[index] if self._course.admits(index) else 0
        return masks

    def _anywhere_masks(self, barred: frozenset[int]) -> list[int]:
        masks = list(self._masks(barred))
        for node in self._course.nodes:
            for index in node.before:
                masks[node.index] |= 0 if index in barred else masks[index]
        return masks

    def _distances_from(self, start: int, last: int, barred: frozenset[int]) -> dict[int, int]:
        found = {start: 0}
        for node in self._course.nodes[start:last]:
            if node.index in found and node.index not in barred:
                beyond = found[node.index] + node.length
                for index in filter(self._course.admits, node.next):
                    found[index] = min(beyond, found.get(index, beyond))
        return found
