"""The whole track in miniature, as rows of characters, with each route of a fork on its own row."""

from collections.abc import Mapping

from attrs import Factory, define

from chase.engine.node import Kind, Node
from chase.engine.state import RunnerState
from chase.engine.units import FOOT
from chase.play.track_view import is_blank, leads_out_of_sight
from rules.conditions import Terrain

LEGEND = (
    "━ clear  ▒ obstructed  ▓ dense  ≈ water  ╫ barrier  ╨ low barrier  ▟ ledge  ▙ drop"
    "  ▁ gap  ▯ door  ! trick  ○ hiding place  ⚑ finish  ✕ dead end  ? unseen"
    "  » as far as the nearest foe can get with its next action"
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
    """Some nodes of a track, laid out in so many columns and rows."""

    nodes: Mapping[int, Node]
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
        for index in sorted(self.spans, key=lambda index: not self.nodes[index].length):
            self._draw(self.nodes[index])

    @property
    def rows(self) -> int:
        return 1 + max((row for row, _ in self.cells), default=0)

    def place(self, state: RunnerState) -> tuple[int, int]:
        """The row and column of a runner."""
        row, start, end = self.spans.get(state.node, (0, 0.0, 0.0))
        length = self.nodes[state.node].length
        return row, self._column(start + (end - start) * state.offset / length if length else start)

    def _column(self, at: float) -> int:
        return max(0, min(self.width - 1, round(at)))

    def _lane(self, entry: int) -> list[Node]:
        """The nodes of the route that begins at `entry`, less a finish that nothing leads to."""
        lane = [node for node in self.nodes.values() if node.lane == entry]
        return [node for node in lane if node.before or node.kind is not Kind.FINISH]

    def _weight(self, lane: list[Node]) -> float:
        return sum(map(self._own_weight, lane))

    def _own_weight(self, node: Node) -> float:
        if node.kind is not Kind.FORK:
            return 0 if is_blank(node) else max(node.length / FOOT, self._cell)
        return 2 * self._cell + max(map(self._weight, map(self._lane, node.next)), default=0)

    def _lay(self, lane: list[Node], row: int, start: float, end: float) -> int:
        """Lay out a route between two columns, and give the lowest row that it used."""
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
        return lane[-1].kind is Kind.FORK or bool(lane[-1].next)

    def _draw(self, node: Node) -> None:
        """Put a node's glyphs in its cells, and a `?` where the track goes out of sight."""
        row, start, end = self.spans[node.index]
        first, last = self._column(start), self._column(end)
        columns = range(first, max(first + 1, last) if node.length else first + 1)
        for column in () if is_blank(node) else columns:
            drawn = glyph(node) if column == first else glyph(node).replace("▙", "▁")
            self.cells[row, column] = drawn, node.index
        if node.kind not in (Kind.FORK, Kind.FINISH, Kind.DEAD_END):
            for column in range(columns.stop, last):
                self.cells.setdefault((row, column), ("━", node.index))
        if leads_out_of_sight(node):
            self.cells[
                row, max(last, columns.stop) if node.kind is not Kind.FORK else first + 1
            ] = "?", node.index
