"""What part of the way is in the picture.

Heights keep one scale, so a fence is true against a figure. Distances along the way are squeezed
to hold both sides, but hardly at all beside a gap, where the leap should be seen at its true size.
"""

from typing import NamedTuple

from chase.engine.node import OBSTACLES, Kind
from chase.engine.state import IN_PLAY
from chase.scenario.looks import Look
from chase.tui.scene.actors import GETAWAY, MOST_SQUEEZE, Moment
from chase.tui.scene.side_layout import Point, Stretch
from chase.tui.scene.sprites import TALL

_GAP_SQUEEZE = 1.3
_NEARBY = 25
_AHEAD = 45
_WATER_SHOWN = 3
_NAME_PIXELS = 3


class Camera(NamedTuple):
    """Turns feet along and above the ground into columns and lines of the picture."""

    width: int
    rows: int
    x: float
    """The feet along the way at the middle column."""
    y: float
    """The height in feet at the `ground` line."""
    zoom: float
    """Columns to a foot along the way."""
    scale: float
    """Pixels to a foot of height, and of any figure or thing."""

    @property
    def ground(self) -> int:
        return _ground(self.rows)

    def column(self, x: float, aside: float = 0) -> int:
        along = round(x * self.zoom + aside * self.scale)
        return along - round(self.x * self.zoom) + self.width // 2

    def line(self, y: float) -> int:
        """The first line of pixels under something at this height."""
        return self.ground - round(y * self.scale) + round(self.y * self.scale)

    def pixel(self, at: Point) -> tuple[int, int]:
        return self.column(at.x, at.aside), self.line(at.y)

    def feet(self, column: float) -> float:
        return self.x + (column - self.width // 2) / self.zoom

    def toward(self, other: "Camera", share: float) -> "Camera":
        x, y, span, scale = (
            a + (b - a) * share
            for a, b in zip(
                (self.x, self.y, 1 / self.zoom, self.scale),
                (other.x, other.y, 1 / other.zoom, other.scale),
                strict=True,
            )
        )
        return other._replace(x=x, y=y, zoom=1 / span, scale=scale)

    def holding(self, at: Point) -> "Camera":
        """This camera, moved just enough to have a figure at a point in the picture."""
        reach = max(0, self.width * 0.46 - 3 * self.scale) / self.zoom
        x = at.x + at.aside * self.scale / self.zoom
        headroom = max(0, (self.ground - _NAME_PIXELS) / self.scale - TALL)
        return self._replace(
            x=_within(self.x, x - reach, x + reach), y=_within(self.y, at.y - headroom, at.y)
        )


def framing(moment: Moment, width: int, rows: int) -> Camera:
    """The camera that shows the focus, the runners near it and the way ahead."""
    centre = moment.centre
    near = [each for each in moment.way.stretches if _is_near(each, centre)]
    if moment.view.ending and moment.piece is None:
        near = [moment.way.under(centre), *(each for each in near if each.kind is Kind.WATER)]
    low, high = _heights(centre, near)
    usual = min(0.62 + rows * 0.066, 0.3 + width / 55, 3.4)
    scale = _within(_ground(rows) / (high - low), min(usual, max(1.15, usual * 0.6)), usual)
    leaps = any(each.kind is Kind.GAP for each in near)
    widest = scale / (_GAP_SQUEEZE if leaps else MOST_SQUEEZE)
    focus = moment.actors.get(moment.focus or 0)
    # A car or a boat keeps its size however wide the view, so it takes its room in columns.
    getaway = (GETAWAY * moment.away + 6) * scale if focus and focus.aboard else 0
    room = max(1, width - 18 * scale - getaway)
    held = _company(moment, room / widest)
    left, right = min(at.x for at in held), max(at.x for at in held)
    zoom = _within(room / (right - left + 1), widest, scale)
    low = min(low, *(at.y for at in held))
    if (high - low) * scale > _ground(rows) + _NAME_PIXELS:
        low = max(low, centre.y - _ground(rows) / scale / 4)
    return Camera(width, rows, (left + right + getaway / zoom) / 2, low, zoom, scale).holding(
        centre
    )


def _ground(rows: int) -> int:
    return 2 * (rows - (1 if rows < 7 else 2 + rows // 16)) or 2


def _within(value: float, least: float, most: float) -> float:
    return max(least, min(value, most))


def _is_near(stretch: Stretch, centre: Point) -> bool:
    return stretch.start - _NEARBY <= centre.x <= stretch.end + _NEARBY / 2


def _heights(centre: Point, near: list[Stretch]) -> tuple[float, float]:
    """The lowest and highest things that it would be good to show."""
    obstacles = [each for each in near if each.kind in OBSTACLES]
    eaves = 4 if any(each.look is Look.ROOFTOP for each in near) else 0
    depths = (each.water - _WATER_SHOWN for each in near if each.water is not None)
    low = min([centre.y - eaves, *(each.bottom for each in obstacles), *depths])
    return low, max([centre.y + TALL + 4, *(each.top + 2 for each in obstacles)])


def _company(moment: Moment, span: float) -> list[Point]:
    """The centre, and whatever fits in with it: the nearest runners first, then the way ahead."""
    centre = moment.centre
    if moment.piece is not None:
        piece = moment.way[moment.piece]
        reach = min(span, piece.end - piece.start + _AHEAD) / 2
        return [centre._replace(x=centre.x - reach), centre._replace(x=centre.x + reach)]
    others = [actor.at for actor in moment.actors.values() if actor.status in IN_PLAY]
    held = [centre]
    for at in sorted(others, key=lambda at: abs(at.x - centre.x)):
        if max(abs(at.x - each.x) for each in held) <= span:
            held.append(at)
    rear, front = min(held), max(held)
    return [*held, front._replace(x=min(_horizon(moment, front), rear.x + span))]


def _horizon(moment: Moment, front: Point) -> float:
    """How far on there is anything worth seeing."""
    beyond, focus = moment.way.landscape[-1], moment.actors.get(moment.focus or 0)
    if focus and focus.status not in IN_PLAY:
        return front.x
    return min(front.x + _AHEAD, beyond.start + GETAWAY)
