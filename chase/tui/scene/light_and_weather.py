"""In the air: lamplight and flashlights, rain and spray, and the mist over what is not in sight."""

from chase.engine.node import Kind
from chase.engine.state import Status
from chase.scenario.model import Finish, Goal, Look
from chase.tui.scene import props
from chase.tui.scene.canvas import Glyph
from chase.tui.scene.obstacles import aside
from chase.tui.scene.paint_context import Stage
from chase.tui.scene.palette import BRIGHTEST, DARK, GLOW, LAMPLIT, scatter
from chase.tui.scene.poses import Gait
from chase.tui.scene.shape_drawing import draw
from chase.tui.scene.side_layout import INTERIORS, Stretch
from rules.conditions import Light, Weather

_RAIN = {Weather.LIGHT_RAIN: 34, Weather.HEAVY_RAIN: 7}
"""Cells to a drop."""
_AIMS = {Gait.CLIMB: -0.9, Gait.SPRAWL: -0.5, Gait.FALL: -1.2, Gait.STUMBLE: 0.4}
_WITH_LAMPS = INTERIORS - {Look.TOMB} | {Look.STREET, Look.LOT, Look.ALLEY, Look.TOWN, Look.FAIR}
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
                _beam(
                    stage, stage.foot(stretch.start, stretch.near + 2.3, aside(stage, stretch) + 13)
                )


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
    moment = stage.moment
    for runner, actor in moment.actors.items():
        column, floor = stage.camera.pixel(actor.at)
        carries = moment.view.runners[runner].flashlight
        on = (
            carries
            and actor.status in (Status.RUNNING, Status.CARRIED)
            and actor.gait is not Gait.WORK
        )
        on = on and 0 <= column < stage.canvas.width
        if on and stage.canvas.lights[column] in DARK:
            hand = 1 if actor.gait in (Gait.SPRAWL, Gait.SWIM, Gait.FLY) else 3.6
            source = (
                column + stage.pixels(1.4) * actor.facing,
                floor - stage.pixels(hand + actor.lift),
            )
            _beam(stage, source, _AIMS.get(actor.gait, 0.04), actor.facing)


def _beam(stage: Stage, source: tuple[int, int], slope: float = 0.04, facing: int = 1) -> None:
    """A cone, fading with distance. `slope` is pixels down for each one along."""
    x, y = source
    reach = stage.pixels(24 / (1 + abs(slope)))
    for along in range(reach):
        half, middle = 0.7 + along * 0.19, y + along * slope
        for line in range(round(middle - half), round(middle + half)):
            off = along / reach + 0.3 * (abs(line + 0.5 - middle) / half) ** 2
            column = x + along * facing
            stage.canvas.shine(column, column + 1, line, round(BRIGHTEST * (1.25 - off)))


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
