"""The sheet's map as a black and white SVG, with the same layout as the app's minimap."""

from collections.abc import Iterator

from attrs import frozen

from chase.engine.node import Kind, Node
from chase.engine.units import feet
from chase.report.handout.blocks import Chart
from chase.report.track_map import TrackMap

_COLUMNS, _ROWS, _CELL, _ROW, _TOP, _MARGIN = 48, 12, 15, 44, 26, 16
_PATTERNS = {
    "obstructed": "M0 6 6 0",
    "dense": "M0 6 6 0M0 0 6 6",
    "water": "M0 3Q1.5 0 3 3T6 3",
}
_SIGNS = {
    Kind.DOOR: '<path class="sign" d="M{x} {y}m-4 0v-16h8v16z"/>',
    Kind.TRICK: '<text x="{x}" y="{y}" dy="-4">!</text>',
    Kind.HIDE: '<circle class="sign" cx="{x}" cy="{y}" r="4" transform="translate(0 -7)"/>',
    Kind.FINISH: '<path class="flag" d="M{x} {y}v-20l12 5-12 5"/>',
    Kind.DEAD_END: '<path d="M{x} {y}m-5-5 10 10m0-10-10 10"/>',
}
_LEGEND = {
    "obstructed": "hatched: obstructed ground",
    "dense": "crossed: dense ground",
    Kind.WATER: "waves: water",
    Kind.DOOR: "upright box: a door",
    Kind.TRICK: "!: a trick",
    Kind.HIDE: "ring: a hiding place",
}


def map_svg(chart: Chart) -> str:
    columns = max(_COLUMNS, 2 * len(chart.numbers))
    layout = TrackMap(dict(enumerate(chart.track.nodes)), columns, _ROWS)
    patterns = "".join(
        f'<pattern id="{name}" width="6" height="6" patternUnits="userSpaceOnUse">'
        f'<path class="thin" d="{path}"/></pattern>'
        for name, path in _PATTERNS.items()
    )
    shapes = "\n".join(
        shape for n in layout.spans for shape in _NodePainter(chart, layout).node(chart.track[n])
    )
    drawn = {_ground(node) for node in chart.track.nodes}
    legend = " · ".join(words for ground, words in _LEGEND.items() if ground in drawn)
    box = f"0 0 {columns * _CELL + 2 * _MARGIN} {layout.rows * _ROW + 6}"
    return (
        f'<figure><svg viewBox="{box}" role="img" aria-label="The map"><defs>{patterns}</defs>\n'
        f"{shapes}\n</svg><figcaption>{legend}</figcaption></figure>"
    )


def _ground(node: Node) -> str:
    return node.conditions.terrain if node.kind is Kind.GROUND else node.kind


@frozen
class _NodePainter:
    chart: Chart
    layout: TrackMap

    def node(self, node: Node) -> Iterator[str]:
        left, right, y = self._span(node.index)
        right += _CELL * (node.kind is Kind.FINISH)
        x = round((left + right) / 2)
        if node.kind is Kind.FORK:
            yield from (
                f'<path d="M{left} {y}V{self._span(n)[2]}H{self._span(n)[0]}"/>' for n in node.next
            )
            return
        yield from self._body(node, left, right, y)
        if node.kind in _SIGNS:
            yield _SIGNS[node.kind].format(x=x, y=y)
        if number := self.chart.numbers.get(node.index):
            yield f'<text x="{x}" y="{y + 19}">{number}</text>'
        for onward in (n for n in node.next if n in self.layout.spans):
            there, _, level = self._span(onward)
            yield f'<path d="M{right} {y}H{there}V{level}"/>'

    def _body(self, node: Node, left: int, right: int, y: int) -> Iterator[str]:
        if node.kind is Kind.GAP:
            yield f'<path d="M{left} {y}h2v8H{right - 2}v-8h2"/>'
            return
        middle, ends = (left + right) // 2, node.kind in (Kind.FINISH, Kind.DEAD_END)
        yield f'<path d="M{left} {y}H{middle if ends else right}"/>'
        if node.kind is Kind.BARRIER:
            height = min(24, round(2 * feet(node.height)) + 2)
            yield f'<path class="wall" d="M{middle} {y}v-{height}"/>'
        if (ground := _ground(node)) in _PATTERNS:
            box = f'x="{left}" y="{y - 8}" width="{right - left}" height="8"'
            yield f'<rect {box} fill="url(#{ground})"/>'
        if node.length:
            yield f'<path class="thin" d="M{left} {y - 3}v8M{right} {y - 3}v8"/>'

    def _span(self, index: int) -> tuple[int, int, int]:
        row, start, end = self.layout.spans[index]
        return round(start * _CELL) + _MARGIN, round(end * _CELL) + _MARGIN, row * _ROW + _TOP
