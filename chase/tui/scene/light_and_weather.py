"""In the air: lamplight and flashlights, rain and spray, and the mist over what is not in sight."""

from collections import defaultdict
from functools import lru_cache
from itertools import groupby
from math import isqrt

from chase.engine.node import Kind
from chase.engine.state import Status
from chase.scenario.looks import Build, Figure, Goal, Look
from chase.scenario.model import Barrier, Finish
from chase.tui.scene import props
from chase.tui.scene.actors import Actor
from chase.tui.scene.canvas import Glyph
from chase.tui.scene.obstacles import aside, is_shut
from chase.tui.scene.paint_context import Stage
from chase.tui.scene.palette import BRIGHTEST, DARK, GLOW, LAMPLIT, scatter
from chase.tui.scene.poses import Gait
from chase.tui.scene.shape_drawing import draw
from chase.tui.scene.side_layout import INTERIORS, Point, Stretch
from rules.conditions import Light, Weather

_RAIN = {Weather.LIGHT_RAIN: 34, Weather.HEAVY_RAIN: 7}
"""Cells to a drop."""
_AIMS = {Gait.CLIMB: -0.9, Gait.SPRAWL: -0.5, Gait.FALL: -1.2, Gait.STUMBLE: 0.4}
_WITH_LAMPS = INTERIORS - {Look.TOMB} | {Look.STREET, Look.LOT, Look.ALLEY, Look.TOWN, Look.FAIR}
_THROW, _DIP = 30, 0.12
"""How many feet a flashlight reaches, and how steeply it points at the ground."""
_LAMP_HEIGHT = 9.2
_MIST = 0x14161E | GLOW


def lamps(stage: Stage) -> None:
    for stretch in stage.pieces:
        if stretch.kind is Kind.GROUND and stretch.look in _WITH_LAMPS:
            for column, _ in stage.spots(stretch, 95, 0):
                _lamp(stage, stretch, column)
        if isinstance(piece := stretch.node.piece, Finish) and piece.look is Goal.CAR:
            _lamp(stage, stretch, stage.camera.column(stretch.start, 3))
            if stage.moment.away and stretch.conditions.light in DARK:
                front = stage.foot(stretch.start, stretch.near + 2.3, aside(stage, stretch) + 13)
                _beam(stage, front, _DIP, 1, range(stage.canvas.width))


def _lamp(stage: Stage, stretch: Stretch, column: int) -> None:
    canvas, floor = stage.canvas, stage.camera.line(stretch.near)
    post = props.CEILING_LAMP if stretch.indoors else props.STREET_LAMP
    draw(canvas, post, (column, floor), stage.scale)
    if stretch.conditions.light not in LAMPLIT:
        return
    draw(canvas, props.BULB, (column, floor), stage.scale)
    middle, top = column + stage.pixels(1.9), floor - stage.pixels(_LAMP_HEIGHT)
    for y in range(top, floor + stage.pixels(1.4)):
        for beam, spread in ((1, 0.72), (2, 0.42)):
            half = round(stage.scale * 0.8 + (y - top) * spread)
            canvas.shine(middle - half, middle + half, y, beam)


def flashlights(stage: Stage) -> None:
    for runner, actor in stage.moment.actors.items():
        column, floor = stage.camera.pixel(actor.at)
        who, afloat = stage.moment.view.runners[runner], stage.moment.way.afloat(actor.at)
        on = who.flashlight and actor.status in (Status.RUNNING, Status.CARRIED)
        if not (on and 0 <= column < stage.canvas.width and stage.canvas.lights[column] in DARK):
            continue
        hand = 1 if afloat or actor.gait in (Gait.SPRAWL, Gait.FLY) else 3.6
        x, y = column + stage.pixels(1.4) * actor.facing, floor - stage.pixels(hand + actor.lift)
        if who.figure is Figure.CULTIST:
            _glow(stage, x, y)
        else:
            slope = 0 if afloat else _AIMS.get(actor.gait, _DIP)
            _beam(stage, (x, y), slope, actor.facing, _unshaded(stage, actor))


def _unshaded(stage: Stage, actor: Actor) -> range:
    """The columns that a runner's light can get to: those between the nearest walls."""
    left, right, (x, y, side) = 0, stage.canvas.width, actor.at
    for it in stage.pieces:
        piece = it.node.piece
        wall = isinstance(piece, Barrier) and piece.look is not Build.CHAIN_LINK and it.top > y + 4
        if wall or (it.kind is Kind.DOOR and is_shut(stage, it)):
            column, thick = stage.camera.column(it.start), stage.pixels(1.5)
            if (it.start, 0) > (x, side):
                right = min(right, column + thick)
            else:
                left = max(left, column - thick)
    return range(left, right)


def _beam(stage: Stage, source: tuple[int, int], slope: float, facing: int, within: range) -> None:
    x, y = source
    ground = stage.moment.way.under(Point(stage.camera.feet(x), 0))
    lowest = stage.camera.line(ground.bottom - 1) - y
    for down, near, far, beam in _cone(stage.pixels(_THROW / (1 + abs(slope))), slope):
        if down >= lowest:
            continue
        left, right = (x + near, x + far) if facing > 0 else (x - far + 1, x - near + 1)
        stage.canvas.shine(max(left, within.start), min(right, within.stop), y + down, beam)


@lru_cache(maxsize=128)
def _cone(reach: int, slope: float) -> list[tuple[int, int, int, int]]:
    """A beam as runs of pixels: how far down, from and to how far along, and how bright.

    `slope` is pixels down for each one along.
    """
    lines: dict[int, dict[int, int]] = defaultdict(dict)
    for along in range(reach):
        half, middle = 0.7 + along * 0.2, along * slope
        for line in range(round(middle - half), round(middle + half)):
            off = (along / reach) ** 2 + 0.3 * (abs(line + 0.5 - middle) / half) ** 3
            lines[line][along] = min(BRIGHTEST, round(BRIGHTEST * (1.1 - off)))
    return [
        (down, run[0], run[-1] + 1, beam)
        for down, beams in lines.items()
        for beam, same in groupby(beams, beams.__getitem__)
        if beam > 0 and (run := list(same))
    ]


def _glow(stage: Stage, x: int, y: int) -> None:
    """The round light of a burning torch."""
    for beam, feet in enumerate((10, 6), 1):
        radius = stage.pixels(feet)
        for down in range(1 - radius, radius):
            half = isqrt(radius**2 - down**2)
            stage.canvas.shine(x - half, x + half, y + down - stage.pixels(1.5), beam)


def weather(stage: Stage) -> None:
    for stretch in stage.land:
        falling = stretch.conditions.weather
        dark = stretch.conditions.light in DARK
        if falling in _RAIN:
            colour = 0x2C3448 if stretch.conditions.light is Light.BLACK else 0x6478A8
            _rain(stage, stretch, _RAIN[falling], Glyph("╱", (colour if dark else 0x2C5490) | GLOW))
        elif falling is Weather.SPRINKLERS:
            _sprinklers(stage, stretch, (0x78B4E8 if dark else 0x2868B0) | GLOW)


def _rain(stage: Stage, stretch: Stretch, cells: int, drop: Glyph) -> None:
    """Draw rain, with each drop sliding down its own diagonal."""
    columns, tick = stage.columns(stretch), stage.moment.tick
    floor = min(stage.canvas.rows, stage.camera.line(stretch.bottom) // 2)
    for diagonal in range(columns.start, columns.stop + floor):
        for row in range((scatter(diagonal) + tick * 2 // 3) % cells, floor, cells):
            if diagonal - row in columns:
                stage.canvas.sprinkle(diagonal - row, row, drop)


def _sprinklers(stage: Stage, stretch: Stretch, colour: int) -> None:
    canvas, line, columns = stage.canvas, stage.camera.line, stage.columns(stretch)
    top, floor = max(0, line(stretch.near + 12) // 2), line(stretch.near) // 2
    for column, luck in stage.spots(stretch, 22, 0):
        canvas.put(column, top, Glyph("┳", colour, bold=True))
        for row in range(top + 1, min(floor, canvas.rows)):
            for jet in (-2, -1, 0, 1, 2):
                x = column + round(jet * (row - top) ** 0.6)
                if (row + jet + luck - stage.moment.tick // 2) % 2 and x in columns:
                    canvas.sprinkle(x, row, Glyph(":" if jet else "¦", colour))


def mist(stage: Stage) -> None:
    """Cover whatever is out of sight with mist."""
    canvas = stage.canvas
    for stretch in stage.unseen:
        columns = stage.columns(stretch)
        canvas.wipe(columns.start, columns.stop, _MIST)
        for column in columns:
            canvas.lights[column] = Light.BLACK
            for row in range(scatter(column // 3) % 5, canvas.rows, 5):
                canvas.put(column, row, Glyph("░", 0x2C3040 | GLOW))
