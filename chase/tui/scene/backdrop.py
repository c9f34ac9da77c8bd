"""Behind the runners: the sky, the horizon, the walls of rooms, and the scenery."""

from math import sin

from chase.engine.node import Kind
from chase.scenario.looks import Look
from chase.tui.scene.canvas import Glyph
from chase.tui.scene.paint_context import Stage
from chase.tui.scene.palette import EARTH, FAR, GLOW, LAMPLIT, mix, scatter
from chase.tui.scene.props import HANDRAIL
from chase.tui.scene.scenery import SETTINGS
from chase.tui.scene.shape_drawing import draw
from chase.tui.scene.side_layout import Stretch
from rules.conditions import Light, Weather

_CEILING = 13
_SET_BACK = 0.8
"""Scenery is drawn small, as if across the road."""

SKIES = {
    Light.DAY: (0x6CACE4, 0xD4E8F4, 0xA8C0D8),
    Light.DUSK: (0x2C2454, 0xE07C48, 0x54385C),
    Light.DAWN: (0x7888C0, 0xFCDCA8, 0xB8A0B8),
    Light.FOG: (0xA4ACB4, 0xC4C8CC, 0xB2B8BE),
    Light.NIGHT: (0x0A0E24, 0x3C4880, 0x1C2448),
    Light.BLACK: (0x030305, 0x060609, 0x040407),
}
"""Overhead, at the horizon, and what stands on the horizon."""
_ORBS = {
    Light.DAY: ("oval -1.8 -1.8 1.8 1.8 fff4b8*", 0.2),
    Light.DUSK: ("oval -3 -3 3 3 ffb058*", 0.55),
    Light.DAWN: ("oval -2.5 -2.5 2.5 2.5 fff8dc*", 0.5),
    Light.NIGHT: ("oval -1.5 -1.5 1.5 1.5 d8e0f0*", 0.2),
}
_CLOUD = "dome -6 0 3 2 f4f8fc*; dome -2 0 7 1.3 f4f8fc*"
_BREAKS = (Kind.GAP, Kind.WATER)
_RAINS = (Weather.LIGHT_RAIN, Weather.HEAVY_RAIN)


def paint(stage: Stage) -> None:
    outdoors = [each for each in stage.land if not each.indoors]
    for stretch in outdoors:
        _sky(stage, stretch)
        setting = SETTINGS[stretch.look]
        (_sea if setting.sea else _hills if setting.hills else _skyline)(stage, stretch)
    for stretch in outdoors:
        _scenery(stage, stretch, stage.columns(stretch) if stretch.look is Look.ALLEY else None)
    for stretch in stage.land:
        columns = stage.columns(stretch)
        for column in columns:
            stage.canvas.lights[column] = stretch.conditions.light
        if stretch.indoors:
            _room(stage, stretch)


def stars(stage: Stage) -> None:
    """Draw stars in whatever sky is left, after everything else."""
    canvas = stage.canvas
    for stretch in stage.land:
        if stretch.conditions.light is Light.NIGHT and stretch.conditions.weather not in _RAINS:
            for column in stage.columns(stretch):
                row = scatter(column) % (canvas.rows * 3)
                if row < canvas.rows / 2 and canvas.pixels[row * 2][column] == _air(
                    stage, stretch, row
                ):
                    canvas.sprinkle(column, row, Glyph("·", 0xA8B4D8 | GLOW))


def _air(stage: Stage, stretch: Stretch, row: int) -> int:
    overhead, low, _ = SKIES[stretch.conditions.light]
    colour = mix(overhead, low, min(1, row * 2.4 / stage.camera.ground))
    overcast = stretch.conditions.weather in _RAINS and stretch.conditions.light is Light.DAY
    return mix(colour, 0xA4ACB4, 0.7 * overcast) | GLOW


def _sky(stage: Stage, stretch: Stretch) -> None:
    canvas, light, columns = stage.canvas, stretch.conditions.light, stage.columns(stretch)
    for row in range(canvas.rows):
        stage.band(stretch, row * 2, row * 2 + 2, _air(stage, stretch, row))
    if light in _ORBS and stretch.conditions.weather not in _RAINS:
        orb, down = _ORBS[light]
        across = 0.2 if light is Light.DAWN else 0.8
        foot = round(canvas.width * across), round(stage.camera.ground * down)
        draw(canvas, orb, foot, stage.scale, within=columns)
    if light is Light.DAY:
        for slot, column in _distant(stage, columns, 0.04, stage.pixels(34)):
            foot = column + stage.pixels(12), stage.pixels(2.5 + scatter(slot) % 4)
            draw(canvas, _CLOUD, foot, stage.scale, within=columns)


def _drift(stage: Stage, speed: float) -> int:
    """Positions for distant scenery, which slides by slowly and does not zoom."""
    return round(stage.camera.x * speed * stage.camera.ground / 16)


def _distant(stage: Stage, columns: range, speed: float, wide: int) -> list[tuple[int, int]]:
    drift = _drift(stage, speed)
    slots = range((columns.start + drift) // wide, (columns.stop + drift) // wide + 1)
    return [(slot, slot * wide - drift) for slot in slots]


def _skyline(stage: Stage, stretch: Stretch) -> None:
    canvas, columns, ground = stage.canvas, stage.columns(stretch), stage.camera.ground
    light, wide = stretch.conditions.light, 4 + ground // 7
    colour = SKIES[light][2] | GLOW
    for slot, column in _distant(stage, columns, 0.1, wide):
        top = round(ground * (0.36 + scatter(slot) % 9 / 18))
        left, right = max(column, columns.start), min(column + wide, columns.stop)
        canvas.fill(left, top, right, canvas.height, colour)
        for window in range(ground // 14 if light in (Light.NIGHT, Light.DUSK) else 0):
            luck = scatter(slot, window)
            x, y = column + 1 + luck % (wide - 2), top + 2 + (luck >> 6) % (ground // 3) * 2
            if x in columns:
                canvas.fill(x, y, x + 1, y + 1, mix(colour, 0xF0C070, 0.22))


def _hills(stage: Stage, stretch: Stretch) -> None:
    canvas, ground = stage.canvas, stage.camera.ground
    _, low, far = SKIES[stretch.conditions.light]
    for speed, height, colour in ((0.05, 0.5, mix(far, low, 0.4)), (0.12, 0.72, far)):
        drift = _drift(stage, speed)
        for column in stage.columns(stretch):
            along = (column + drift) / ground + height * 9
            top = round(ground * (height + 0.1 * sin(along * 2.1) + 0.05 * sin(along * 5.3)))
            canvas.fill(column, top, column + 1, canvas.height, colour | GLOW)


def _sea(stage: Stage, stretch: Stretch) -> None:
    colour = mix(SKIES[stretch.conditions.light][2], 0x204868, 0.4)
    stage.band(stretch, round(stage.camera.ground * 0.7), stage.canvas.height, colour | GLOW)


def _room(stage: Stage, stretch: Stretch) -> None:
    wall, line, height = SETTINGS[stretch.look].wall | FAR, stage.camera.line, stage.canvas.height
    ceiling = line(max(stretch.near, stretch.far) + _CEILING)
    stage.band(stretch, 0, height, wall)
    stage.band(stretch, line(stretch.near + 3), height, mix(wall, 0, 0.12))
    _scenery(stage, stretch, stage.columns(stretch))
    stage.band(stretch, 0, ceiling, mix(wall ^ FAR, 0, 0.62))
    stage.band(stretch, ceiling - stage.pixels(0.8), ceiling, mix(wall, 0, 0.4))


def _scenery(stage: Stage, stretch: Stretch, within: range | None) -> None:
    if stretch.kind is not Kind.GROUND:
        return
    setting, line = SETTINGS[stretch.look], stage.camera.line(stretch.near)
    lamplit = stretch.conditions.light in LAMPLIT
    breaks = [each for each in stage.pieces if each.kind in _BREAKS or each.near != each.far]
    if stretch.look is Look.STAIRS and not stretch.indoors:
        _handrail(stage, stretch)
        return
    brinks = [x for each in breaks for x in (each.start, each.end)]
    scale = stage.scale * (1 if stretch.indoors else _SET_BACK)
    for column, luck in stage.spots(stretch, setting.spacing, 0 if stretch.indoors else 0.3):
        if within is None and any(abs(stage.camera.feet(column) - x) < 10 for x in brinks):
            continue
        drawing = setting.scenery[luck % len(setting.scenery)]
        lit = lamplit * (1 + luck % 7)
        draw(stage.canvas, drawing, (column, line), scale, flags=FAR, lit=lit, within=within)


def _handrail(stage: Stage, stretch: Stretch) -> None:
    """Stairs and walkways in the open air have only a rail behind them."""
    line, columns = stage.camera.line(stretch.near), stage.columns(stretch)
    for column in range(stage.camera.column(stretch.start), columns.stop, stage.pixels(6)):
        if column > -stage.pixels(6):
            draw(stage.canvas, HANDRAIL, (column, line), stage.scale, flags=EARTH, within=columns)
