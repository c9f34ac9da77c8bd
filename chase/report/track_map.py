"""The whole track in miniature, as rows of characters, with each route of a fork on its own row."""

from attrs import Factory, define

from chase.engine.node import Kind, Node
from chase.engine.state import RunnerState
from chase.engine.track import Track
from chase.engine.units import FOOT
from rules.conditions import Terrain

LEGEND = (
    "━ clear  ▒ obstructed  ▓ dense  ≈ water  ╫ barrier  ╨ low barrier  ▟ ledge  ▙ drop"
    "  ▁ gap  ▯ door  ! trick  ○ hiding place  ⚑ finish  ✕ dead end  ? unseen"
)
_GROUND = {Terrain.CLEAR: "━", Terrain.OBSTRUCTED: "▒", Terrain.DENSE: "▓"}
_GLYPHS = {
    Kind.WATER: "≈",
    Kind.DOOR: "▯",
    Kind.TRICK: "!",
    Kind.HIDE: "○",
    Kind.FORK: "┳",
    Kind.FINISH: "⚑",
    Kind.DEAD_END: "✕",
}
_LOW = 5


def glyph(node: Node) -> str:
    if node.kind is Kind.GROUND:
        return _GROUND[node.conditions.terrain]
    if node.kind is Kind.BARRIER:
        return "▟" if node.jump.rise else "╫" if node.jump.wall > _LOW else "╨"
    if node.kind is Kind.GAP:
        return "▙" if not node.height else "≈" if node.flooded else "▁"
    return _GLYPHS[node.kind]


@define
class TrackMap:
    """Only `nodes` are laid out, so that its scale says nothing of the rest."""

    track: Track
    nodes: frozenset[int]
    width: int
    most_rows: int
    spans: dict[int, tuple[int, float, float]] = Factory(dict)
    """Each node's row, and the columns that it runs from and to."""
    cells: dict[tuple[int, int], tuple[str, int]] = Factory(dict)
    """The glyph and the node at each row and column."""
    _cell: float = 1.0
    """The feet that one column stands for."""

    def __attrs_post_init__(self) -> None:
        main = self._lane(0)
        for _ in range(3):
            self._cell = max(1e-6, self._weight(main) / max(1, self.width - 1))
        self._lay(main, 0, 0.0, float(max(1, self.width - 1)))
        for index in sorted(self.spans, key=lambda index: not self.track[index].length):
            self._draw(self.track[index])

    @property
    def rows(self) -> int:
        return 1 + max((row for row, _ in self.cells), default=0)

    def place(self, state: RunnerState) -> tuple[int, int]:
        """The row and column of a runner."""
        row, start, end = self.spans.get(state.node, (0, 0.0, 0.0))
        length = self.track[state.node].length
        return row, self._column(start + (end - start) * state.offset / length if length else start)

    def _column(self, at: float) -> int:
        return max(0, min(self.width - 1, round(at)))

    def _lane(self, entry: int) -> list[Node]:
        nodes = self.track.nodes[entry : self.track.lane_end(entry) + 1]
        shown = [node for node in nodes if node.lane == entry and node.index in self.nodes]
        return [node for node in shown if node.before or not node.index]

    def _weight(self, lane: list[Node]) -> float:
        return sum(map(self._own_weight, lane))

    def _own_weight(self, node: Node) -> float:
        if node.kind is not Kind.FORK:
            return max(node.length / FOOT, self._cell)
        return 2 * self._cell + max(self._weight(self._lane(entry)) for entry in node.next)

    def _lay(self, lane: list[Node], row: int, start: float, end: float) -> int:
        """Gives the lowest row that it used."""
        weights, lowest = list(map(self._own_weight, lane)), row
        scale = (end - start) / (sum(weights) or 1)
        for node, weight in zip(lane, weights, strict=True):
            self.spans[node.index] = min(row, self.most_rows - 1), start, start + weight * scale
            if node.kind is Kind.FORK:
                lowest = max(lowest, self._branch(node, row, start, start + weight * scale))
            start += weight * scale
        return lowest

    def _branch(self, fork: Node, row: int, start: float, end: float) -> int:
        lanes = [lane for entry in fork.next if (lane := self._lane(entry))]
        inset, below = min(1.0, (end - start) / 4), row
        joining = list(map(self._rejoins, lanes))
        for number, (lane, joins) in enumerate(zip(lanes, joining, strict=True)):
            here = min(below, self.most_rows - 1)
            full = joins or len(lanes) == 1
            reach = end - inset if full else start + inset + self._weight(lane) / self._cell
            below = self._lay(lane, below, start + inset, min(reach, end - inset)) + 1
            if number:
                final = number == len(lanes) - 1
                self.cells[here, self._column(start)] = "┗" if final else "┣", fork.index
            if joins:
                join = ("━┳", "┛┫")[bool(number)][any(joining[number + 1 :])]
                self.cells[here, self._column(end - inset)] = join, fork.index
        return max(row, below - 1)

    def _rejoins(self, lane: list[Node]) -> bool:
        last = lane[-1]
        beyond = (
            index > self.track.lane_end(last.lane) for index in last.next if index in self.nodes
        )
        return last.kind is Kind.FORK or any(beyond)

    def _draw(self, node: Node) -> None:
        """Pieces of no length are drawn last, so that crowding never hides an obstacle."""
        row, start, end = self.spans[node.index]
        first, last = self._column(start), self._column(end)
        columns = range(first, max(first + 1, last) if node.length else first + 1)
        for column in columns:
            drawn = glyph(node) if column == first else glyph(node).replace("▙", "▁")
            self.cells[row, column] = drawn, node.index
        if node.kind not in (Kind.FORK, Kind.FINISH, Kind.DEAD_END):
            for column in range(columns.stop, last):
                self.cells.setdefault((row, column), ("━", node.index))
        if node.next and not self.nodes.intersection(node.next):
            self.cells[
                row, max(last, columns.stop) if node.kind is not Kind.FORK else first + 1
            ] = "?", node.index
