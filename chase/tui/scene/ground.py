"""Underfoot: the ground and what litters it, water, and the insides of gaps."""

from chase.engine.node import Kind
from chase.scenario.looks import Look
from chase.scenario.model import Drop
from chase.tui.scene import props
from chase.tui.scene.canvas import Glyph
from chase.tui.scene.paint_context import Stage
from chase.tui.scene.palette import EARTH, FOAM, GLOW, LAMPLIT, SOLID, WATER, mix
from chase.tui.scene.scenery import PUDDLE, SETTINGS
from chase.tui.scene.shape_drawing import draw
from chase.tui.scene.side_layout import Point, Stretch
from rules.conditions import Terrain, Weather
from rules.jump import Surface

_CLUTTER = {Terrain.OBSTRUCTED: ((13, 0.9),), Terrain.DENSE: ((6, 1.5), (4.5, 0.9))}
"""Rows of things in the way: the feet between them, and their size."""
FLOOD = 1.2
"""The feet of water on flooded ground."""
_STOREYS = "panes -1 -60 1 -2.5 4c4858"
_PUDDLES = {
    Weather.LIGHT_RAIN: 26,
    Weather.HEAVY_RAIN: 12,
    Weather.SPRINKLERS: 14,
    Weather.SLICK: 10,
}


def paint(stage: Stage) -> None:
    for stretch in stage.land:
        if stretch.kind is Kind.GAP:
            _gap(stage, stretch)
        elif stretch.kind is Kind.WATER:
            _water(stage, stretch, stretch.near)
        else:
            _ground(stage, stretch)
    for stretch in stage.pieces:
        if stretch.kind is Kind.GROUND:
            _clutter(stage, stretch)
        if stretch.node.hazard:
            _hazard(stage, stretch)


def _earth(stage: Stage, stretch: Stretch, level: float) -> None:
    setting, top, bottom = SETTINGS[stretch.look], stage.camera.line(level), stage.canvas.height
    stage.band(stretch, top, bottom, setting.earth | EARTH)
    stage.band(stretch, top, top + stage.pixels(0.7), mix(setting.floor, 0, 0.2) | SOLID)


def _ground(stage: Stage, stretch: Stretch) -> None:
    _earth(stage, stretch, stretch.near)
    top, columns = stage.camera.line(stretch.near), stage.columns(stretch)
    if stretch.look is Look.ROOFTOP:
        lit = stretch.conditions.light in LAMPLIT
        for column, luck in stage.spots(stretch, 9, 0):
            lights = lit * (1 + luck % 5)
            draw(stage.canvas, _STOREYS, (column, top), stage.scale, lit=lights, within=columns)
    else:
        _grain(stage, stretch, top)
    _wet(stage, stretch, top)


def _grain(stage: Stage, stretch: Stretch, top: int) -> None:
    """Flecks in the earth, which show the ground going by."""
    setting, columns = SETTINGS[stretch.look], stage.columns(stretch)
    fleck, crust = mix(setting.earth, setting.floor, 0.3) | EARTH, stage.pixels(0.7)
    for column, luck in stage.spots(stretch, 7):
        right = min(column + stage.pixels(1 + luck % 2), columns.stop)
        for deep in range(top + crust + luck % 7, stage.canvas.height, 9 + luck % 5):
            stage.canvas.fill(column, deep, right, deep + 1, fleck)


def _wet(stage: Stage, stretch: Stretch, top: int) -> None:
    weather, canvas, columns = stretch.conditions.weather, stage.canvas, stage.columns(stretch)
    shine = SETTINGS[stretch.look].shine if weather is Weather.SLICK else PUDDLE
    if weather in _PUDDLES:
        for column, luck in stage.spots(stretch, _PUDDLES[weather]):
            right = min(column + stage.pixels(1.5 + luck % 3), columns.stop)
            canvas.fill(column, top, right, top + 1, shine | SOLID)
            if weather is Weather.SLICK and luck % 2:
                canvas.sprinkle(column, (top - 1) // 2, Glyph("✧" if luck % 3 else "_", FOAM))


def _clutter(stage: Stage, stretch: Stretch) -> None:
    setting, top = SETTINGS[stretch.look], stage.camera.line(stretch.near)
    terrain = stretch.conditions.terrain
    # In a wide view things stand closer together, and at full size they would hide the runners.
    scale = stage.scale * (stage.camera.zoom / stage.scale) ** 0.35
    for spacing, size in _CLUTTER.get(terrain, ()):
        for column, luck in stage.spots(stretch, spacing):
            drawing = setting.clutter[luck % len(setting.clutter)]
            draw(stage.canvas, drawing, (column, top), scale * size, flags=EARTH)
    if stretch.conditions.weather is Weather.FLOODED:
        _flood(stage, stretch, top)
    elif setting.grass:
        for column, luck in stage.spots(stretch, 4 if terrain is Terrain.CLEAR else 1.5):
            blade = setting.grass[luck % len(setting.grass)]
            stage.canvas.sprinkle(column, (top - 1) // 2, Glyph(blade, setting.floor | SOLID))


def _flood(stage: Stage, stretch: Stretch, top: int) -> None:
    """Water over the ground, which grows shallow toward any dry end."""
    way, ends = stage.moment.way, (Point(stretch.start, 0, -1), Point(stretch.end, 0, 1))
    left, right = (stage.camera.column(end.x) for end in ends)
    before, after = (way.under(end).conditions.weather is not Weather.FLOODED for end in ends)
    for up in range(stage.pixels(FLOOD) + 1):
        inset = 3 * up
        stage.canvas.fill(
            left + inset * before, top - up, right - inset * after, top - up + 1, WATER | SOLID
        )
    _waves(stage, stretch, (top - 1) // 2)


def _gap(stage: Stage, stretch: Stretch) -> None:
    """Draw the inside of a gap, whose far wall darkens with depth."""
    line, earth = stage.camera.line, SETTINGS[stretch.look].earth
    lip, floor = line(min(stretch.near, stretch.far)), line(stretch.bottom)
    for y in range(max(0, lip), min(floor, stage.canvas.height)):
        dark = min(0.9, 0.6 + (y - lip) // 2 * 0.08 / stage.scale)
        stage.band(stretch, y, y + 1, mix(earth, 0x080810, round(dark, 2)))
    plunge = isinstance(stretch.node.piece, Drop) and Surface.WATER in stretch.node.jump.landing
    if stretch.node.flooded or plunge:
        _water(stage, stretch, stretch.bottom)
    else:
        _earth(stage, stretch, stretch.bottom)


def _water(stage: Stage, stretch: Stretch, level: float) -> None:
    top, height = stage.camera.line(level), stage.canvas.height
    for deep in range(3):
        stage.band(stretch, top + deep * stage.pixels(2), height, mix(WATER, 0, deep * 0.2))
    stage.band(stretch, top, top + 1, mix(WATER, FOAM, 0.3) | SOLID)
    for row in range(max(0, top // 2 + 1), stage.canvas.rows, 2):
        _waves(stage, stretch, row)


def _waves(stage: Stage, stretch: Stretch, row: int) -> None:
    columns, sway = stage.columns(stretch), stage.moment.tick // 5 + row
    for column, luck in stage.spots(stretch, 3.5, 1):
        if (shifted := column + (sway + luck) % 3) in columns:
            stage.canvas.put(shifted, row, Glyph("≈" if luck % 2 else "~", 0x8CBCE8 | GLOW))


def _hazard(stage: Stage, stretch: Stretch) -> None:
    level = stretch.top if stretch.kind is Kind.BARRIER else stretch.bottom
    spots = [column for column, _ in stage.spots(stretch, 24 if stretch.kind is Kind.GROUND else 4)]
    for column in spots or [stage.camera.column(stretch.start)]:
        foot = column, stage.camera.line(level)
        draw(stage.canvas, props.SPIKES, foot, stage.scale, flags=SOLID)
