"""A solo night as one picture: a road from dusk to dawn, and the two runners on it."""

from math import sin

from chase.play.badges import COLOURS
from chase.play.solo.night import CHASES, Night
from chase.scenario.model import Runner, Side
from chase.tui.scene.backdrop import SKIES
from chase.tui.scene.bodies import inks
from chase.tui.scene.canvas import Canvas, Glyph
from chase.tui.scene.palette import GLOW, mix, scatter
from chase.tui.scene.poses import Gait, pose
from chase.tui.scene.shape_drawing import draw
from chase.tui.scene.sprites import sprite
from rules.conditions import Light

_HOURS = (Light.DUSK, Light.NIGHT, Light.NIGHT, Light.NIGHT, Light.DAWN)
"""The sky at the start of each chase, and at the end of the last."""
_SETTING_SUN, _RISING_SUN = "oval -3 -3 3 3 ffb058*", "oval -3 -3 3 3 fff8dc*"
_MOON = "oval -1.5 -1.5 1.5 1.5 d8e0f0*"
_ROAD, _WON, _LOST = 0x303440 | GLOW, 0x3C8C58 | GLOW, 0xA83840 | GLOW
_TALLEST = 26


def night_picture(night: Night, width: int, rows: int) -> Canvas:
    """Each chase has a quarter of the width, and its road is green or red once it is run."""
    canvas, ground = Canvas(width, rows), 2 * (rows - 1)
    for column in range(width):
        _sky(canvas, column, ground)
    reached = len(night.results) - night.over
    moon = 0.68 if reached < CHASES / 2 else 0.32  # It keeps clear of the runners' heads.
    for across, down, shape in (
        (0.03, 0.72, _SETTING_SUN),
        (moon, 0.2, _MOON),
        (0.97, 0.72, _RISING_SUN),
    ):
        draw(canvas, shape, (round(width * across), round(ground * down)), ground / 16)
    for column in range(width):
        _land(canvas, night, column, ground)
    tall = min(_TALLEST, round(ground * 0.75))
    apart, margin = max(4, round(tall * 0.5)), round(tall * 1.3)
    middle = max(margin, min(width - margin, round(width * (reached + 0.5) / CHASES)))
    for sheet in (night.nemesis, night.hero):
        ahead = sheet.side is Side.QUARRY
        _figure(canvas, sheet, _gait(night, sheet), middle + (apart if ahead else -apart), tall)
    return canvas


def _colour(canvas: Canvas, column: int, part: int) -> int:
    """One of the three colours of `SKIES`, at the hour that a column stands for."""
    hour, share = divmod(column / canvas.width * CHASES, 1)
    return mix(SKIES[_HOURS[int(hour)]][part], SKIES[_HOURS[int(hour) + 1]][part], share) | GLOW


def _sky(canvas: Canvas, column: int, ground: int) -> None:
    overhead, low = _colour(canvas, column, 0), _colour(canvas, column, 1)
    for row in range(canvas.rows):
        colour = mix(overhead, low, min(1, row * 2.4 / ground))
        canvas.fill(column, row * 2, column + 1, row * 2 + 2, colour)


def _land(canvas: Canvas, night: Night, column: int, ground: int) -> None:
    along = column / ground + night.seed % 100
    top = round(ground * (0.76 + 0.08 * sin(along * 2.1) + 0.04 * sin(along * 5.3)))
    canvas.fill(column, top, column + 1, ground, mix(_colour(canvas, column, 2), 0, 0.35))
    number, road = column * CHASES // canvas.width, _ROAD
    if number < len(night.results):
        road = _WON if night.results[number].won else _LOST
    border = (column + 1) * CHASES // canvas.width != number and number < CHASES - 1
    canvas.fill(column, ground, column + 1, canvas.height, mix(road, 0, 0.6 * border))
    row = scatter(column) % (canvas.rows * 2)
    is_dark = 0.2 < column / canvas.width < 0.8
    if is_dark and row < canvas.rows / 2:
        canvas.sprinkle(column, row, Glyph("·", 0xA8B4D8 | GLOW))


def _gait(night: Night, sheet: Runner) -> Gait:
    if not night.over:
        return Gait.RUN
    won = night.won == (sheet.side is night.hero.side)
    if sheet.side is Side.QUARRY:
        return Gait.CHEER if won else Gait.SPRAWL
    return Gait.GRAB if won else Gait.KNEEL


def _figure(canvas: Canvas, sheet: Runner, gait: Gait, column: int, tall: int) -> None:
    colours = inks(sheet.figure, COLOURS[sheet.side][0].bright, dark=True)
    for tile in sprite(sheet.figure, sheet.side is Side.PURSUER, pose(gait, 0), tall, 1, 0):
        canvas.put(column + tile.column, canvas.rows - 1 + tile.row, tile.glyph(colours))
