"""A runner's look by itself, as a picture for screens that have no scene."""

from rich.text import Text

from chase.play.badges import COLOURS
from chase.scenario.model import Runner, Side
from chase.tui.scene.bodies import inks
from chase.tui.scene.canvas import Canvas
from chase.tui.scene.palette import GLOW, mix
from chase.tui.scene.poses import Gait, pose
from chase.tui.scene.sprites import Tile, sprite
from chase.tui.scene.strips import Colours, strips

_OVERHEAD, _HORIZON, _GROUND = 0x0A0E24 | GLOW, 0x2C3460, 0x484C5C | GLOW


def portrait(runner: Runner, width: int, rows: int) -> Text:
    """The runner against a night sky, as large as fits in exactly so many columns and rows.

    It wears the first colour of its side, as it does in a chase of one against one.
    """
    canvas, floor = Canvas(width, rows), rows - (rows > 5)
    for row in range(rows):
        sky = mix(_OVERHEAD, _HORIZON, row / rows)
        canvas.fill(0, row * 2, width, row * 2 + 2, sky if row < floor else _GROUND)
    tiles: tuple[Tile, ...] = ()
    left = right = 0
    for pixels in range(2 * floor, 0, -1):
        tiles = sprite(
            runner.figure, runner.side is Side.PURSUER, pose(Gait.STAND, 0), pixels, 1, 0
        )
        left, right = min(it.column for it in tiles), max(it.column for it in tiles) + 1
        if right - left < width and -min(it.row for it in tiles) <= floor - (rows > 8):
            break
    colours = inks(runner.figure, COLOURS[runner.side][0].bright, dark=True)
    for tile in tiles:
        canvas.put((width - left - right) // 2 + tile.column, floor + tile.row, tile.glyph(colours))
    lines = (
        Text.assemble(*((run.text, run.style or "") for run in line))
        for line in strips(canvas, Colours.ALL)
    )
    return Text("\n", no_wrap=True, overflow="crop").join(lines)
