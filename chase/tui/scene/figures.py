"""The runners, and the marks that their moves leave in the air."""

from math import cos, inf, pi, sin
from typing import NamedTuple

from chase.play.track_view import RunnerView
from chase.scenario.looks import Goal
from chase.scenario.model import Finish, Side
from chase.tui.scene.actors import Actor, Burst
from chase.tui.scene.bodies import inks
from chase.tui.scene.canvas import Glyph
from chase.tui.scene.ground import FLOOD
from chase.tui.scene.moves import SPLASH
from chase.tui.scene.obstacles import aside
from chase.tui.scene.paint_context import Stage
from chase.tui.scene.palette import AMBER, DARK, EARTH, FAR, FOAM, GLOW, RGB, SOLID, WATER, mix
from chase.tui.scene.poses import Gait, pose
from chase.tui.scene.sprites import TALL, sprite
from rules.conditions import Weather
from rules.sheet import Race

_STATURE = {Race.HALFLING: 0.62, Race.GNOME: 0.62, Race.DWARF: 0.75}
_LEAST_PIXELS = 5
_SEATS = {Goal.CAR: (8.2, 3, 0.4), Goal.BOAT: (10.5, 1.3, 0.85), Goal.DOOR: (5, 0, 0.6)}
"""For those who have got away: feet along and up from the finish, and how far they spread out."""
_SHADOW, _GLARE = (0x181820, 0.5), (0xE8ECF0, 0.55)


class Box(NamedTuple):
    """The cells that a figure covers; `column` is the one it stands in."""

    column: int
    left: int
    top: int
    right: int
    bottom: int


def coat(runner: RunnerView) -> int:
    return runner.badge.colour.bright | GLOW | SOLID


def paint(stage: Stage) -> dict[int, Box]:
    """Draws those who are in the picture, with the focus in front, and says where."""
    moment, canvas, boxes = stage.moment, stage.canvas, {}
    for at in moment.arc:
        column, line = stage.camera.pixel(at)
        canvas.put(column, (line - 1) // 2, Glyph("·", AMBER, bold=True))
    for runner in sorted(
        moment.actors, key=lambda n: (moment.actors[n].gait is not Gait.RIDE, n == moment.focus)
    ):
        column, line = stage.camera.pixel(moment.actors[runner].at)
        if 0 <= column < canvas.width and 0 < line < canvas.height + stage.pixels(TALL / 2):
            boxes[runner] = _figure(stage, runner, moment.actors[runner])
    if moment.burst:
        _burst(stage, moment.burst)
    return boxes


def _figure(stage: Stage, runner: int, actor: Actor) -> Box:
    sheet, (column, line) = stage.moment.view.runners[runner], stage.camera.pixel(actor.at)
    floor, tall = line // 2, max(_LEAST_PIXELS, stage.pixels(TALL * _STATURE.get(sheet.race, 1)))
    gait, stands = actor.gait, column
    if actor.aboard:
        finish = stage.moment.way[sheet.state.node]
        assert isinstance(finish.node.piece, Finish)
        along, up, spread = _SEATS[finish.node.piece.look]
        along += aside(stage, finish) - abs(actor.at.aside) * spread
        column, line = stage.foot(finish.start, finish.near + up, along)
        gait = Gait.CHEER
        if finish.node.piece.look is Goal.CAR:
            head = stage.pixels(1.2)
            stage.canvas.fill(column, line - head, column + head, line, coat(sheet))
            return Box(stands, column - 1, floor - tall // 2, column + 2, floor)
    elif actor.lift:
        if gait is Gait.FLY:
            _shadow(stage, actor, column)
        line = lifted(stage, actor)
    surface, sunk = _waterline(stage, actor)
    line += round(sunk * tall)
    floor, armed = line // 2, sheet.side is Side.PURSUER
    tiles = sprite(sheet.figure, armed, pose(gait, actor.frame), tall, actor.facing, line % 2)
    worn = colours(stage, runner, stands)
    wet = tuple(mix(colour, WATER, 0.4) for colour in worn) if surface < 2 * floor + 2 else worn
    for tile in tiles:
        x, row = column + tile.column, floor + tile.row
        _set_off(stage, x, row, line)
        stage.canvas.put(x, row, tile.glyph(wet if row * 2 >= surface else worn))
    across, top = [column + tile.column for tile in tiles], min((t.row for t in tiles), default=0)
    right, bottom = max(across, default=column) + 1, (line + 1) // 2
    if actor.gait is Gait.COWER:
        top -= 1
        for n, mark in enumerate("╲!╱", -1):
            stage.canvas.put(column + n - actor.facing, floor + top, Glyph(mark, AMBER, bold=True))
    return Box(stands, min(across, default=column), floor + top, right, bottom)


def _waterline(stage: Stage, actor: Actor) -> tuple[float, float]:
    """The line of pixels where water begins, and the share of its height that a figure sinks."""
    way = stage.moment.way
    if actor.aboard or actor.gait is Gait.FLY:
        return inf, 0
    if way.afloat(actor.at):
        level = actor.gait in (Gait.SWIM, Gait.SPRAWL) or actor.lift
        return stage.camera.line(actor.at.y), 0.4 if level else 0.58
    if (ground := way.under(actor.at)).conditions.weather is Weather.FLOODED:
        return stage.camera.line(ground.bottom + FLOOD), 0
    return inf, 0


def _set_off(stage: Stage, column: int, row: int, feet: int) -> None:
    """Fade any prop behind and beside one cell of a figure, so that the figure is in front."""
    canvas = stage.canvas
    if not 0 <= row < canvas.rows:
        return
    for x in canvas.columns(column - 1, column + 2):
        faded = _SHADOW if canvas.lights[x] in DARK else _GLARE
        for line in canvas.pixels[row * 2 : min(row * 2 + 2, max(0, feet))]:
            if line[x] & (SOLID | EARTH) and not line[x] & FAR:
                line[x] = mix(line[x], *faded) | FAR
                if (glyph := canvas.glyphs[row][x]) and not glyph.colour & GLOW:
                    canvas.glyphs[row][x] = None


def lifted(stage: Stage, actor: Actor) -> int:
    """The line of pixels under a figure. One in the air stays low enough to be in the picture."""
    line = stage.camera.line(actor.at.y)
    return max(line - round(actor.lift * stage.scale), min(line, stage.pixels(TALL)))


def _shadow(stage: Stage, actor: Actor, column: int) -> None:
    """Darken the ground under a flyer."""
    below = (each for each in stage.land if each.start <= actor.at.x <= each.end)
    line = next((stage.camera.line(each.bottom) for each in below), -1)
    canvas, half = stage.canvas, stage.pixels(2)
    for x in canvas.columns(column - half, column + half + 1) if 0 <= line < canvas.height else ():
        canvas.pixels[line][x] = (
            mix(canvas.pixels[line][x], 0, 0.55) | canvas.pixels[line][x] & ~RGB
        )


def colours(stage: Stage, runner: int, column: int) -> tuple[int, ...]:
    """A colour for each `Part` of a figure: bright at night, and deep by day."""
    who = stage.moment.view.runners[runner]
    dark = stage.canvas.lights[column] in DARK or _in_a_pit(stage, stage.moment.actors[runner])
    return inks(who.figure, coat(who), dark)


def _in_a_pit(stage: Stage, actor: Actor) -> bool:
    x, y, _ = actor.at
    return any(gap.start <= x <= gap.end and y < min(gap.near, gap.far) - 2 for gap in stage.land)


def _burst(stage: Stage, burst: Burst) -> None:
    column, line = stage.camera.pixel(burst.at)
    wet = burst.marks == SPLASH
    radius = (2 + 4 * burst.age) * stage.scale
    lift = sin(pi * min(1, 0.2 + burst.age * 0.8)) * (1.6 if wet else 0.8)
    for n in range(18 if wet else 8):
        angle, far = pi * (n % 9 + 0.5) / 9, radius * (1 if n < 9 else 0.55)
        x, y = column + round(far * cos(angle)), line - 1 - round(far * sin(angle) * lift)
        mark = burst.marks[n % len(burst.marks)]
        stage.canvas.put(x, y // 2, Glyph(mark, FOAM | GLOW if wet else AMBER, bold=True))
