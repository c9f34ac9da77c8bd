"""What every painter is handed: the canvas, the camera and the moment."""

from collections.abc import Iterator
from math import ceil, floor

from chase.play.track_view import is_blank
from chase.tui.scene.actors import Moment
from chase.tui.scene.camera import Camera
from chase.tui.scene.canvas import Canvas
from chase.tui.scene.palette import scatter
from chase.tui.scene.side_layout import Stretch

_OVERHANG = 30
"""Feet from a thing's foot to its furthest edge, at most."""
_ROUND = 60
"""A spot's number counts up modulo this, so that neighbours pick different things."""


class Stage:
    """One frame being painted, with the parts of the track that are near the camera."""

    def __init__(self, moment: Moment, camera: Camera) -> None:
        self.moment, self.camera, self.scale = moment, camera, camera.scale
        self.canvas = Canvas(camera.width, camera.rows)
        self._columns: dict[tuple[float, float], range] = {}
        margin = _OVERHANG * camera.scale
        self._from, self._to = camera.feet(-margin), camera.feet(camera.width + margin)
        land = [each for each in moment.way.landscape if self._is_close(each)]
        self.land = [each for each in land if each.seen]
        self.unseen = [each for each in land if not each.seen]
        self.pieces = [
            each
            for each in moment.way.stretches
            if self._is_close(each) and not is_blank(each.node)
        ]

    def _is_close(self, stretch: Stretch) -> bool:
        return stretch.end >= self._from and stretch.start <= self._to

    def columns(self, stretch: Stretch) -> range:
        if (ends := (stretch.start, stretch.end)) not in self._columns:
            self._columns[ends] = self.canvas.columns(*map(self.camera.column, ends))
        return self._columns[ends]

    def foot(self, x: float, y: float, aside: float = 0) -> tuple[int, int]:
        return self.camera.column(x, aside), self.camera.line(y)

    def pixels(self, feet: float) -> int:
        return max(1, round(feet * self.scale))

    def band(self, stretch: Stretch, top: int, bottom: int, colour: int) -> None:
        columns = self.columns(stretch)
        self.canvas.fill(columns.start, top, columns.stop, bottom, colour)

    def spots(
        self, stretch: Stretch, spacing: float, stray: float = 0.5
    ) -> Iterator[tuple[int, int]]:
        """The column of each of a row of things on the ground, and a number that is its own."""
        first, last = max(stretch.start, self._from), min(stretch.end, self._to)
        for slot in range(floor(first / spacing) - 1, ceil(last / spacing) + 1):
            luck = scatter(slot, round(spacing * 10))
            x = (slot + 0.5 + stray * (luck % 16 / 16 - 0.5)) * spacing
            if first <= x < last:
                yield self.camera.column(x), (luck >> 4) * _ROUND + slot % _ROUND
