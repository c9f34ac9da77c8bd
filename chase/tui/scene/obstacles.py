"""What stands on the way: barriers, doors, tricks, hiding places, signposts and the finish."""

from chase.engine.node import Kind
from chase.scenario.looks import Build, Goal
from chase.scenario.model import Barrier, Finish, Ground, Ledge
from chase.tui.scene import props
from chase.tui.scene.actors import GETAWAY
from chase.tui.scene.canvas import Glyph
from chase.tui.scene.paint_context import Stage
from chase.tui.scene.palette import DARK, SOLID, mix
from chase.tui.scene.poses import Gait
from chase.tui.scene.scenery import SETTINGS
from chase.tui.scene.shape_drawing import draw
from chase.tui.scene.side_layout import Stretch

_STEEL = {True: 0xD0D8E0 | SOLID, False: 0x485060 | SOLID}
"""By whether it is dark."""
_BUILDS = {
    Build.FENCE: (0xB88850, "╫"),
    Build.WALL: (0xB0604C, "┴┬"),
    Build.HEDGE: (0x3C8C3C, "&%"),
    Build.CRATES: (0xD0A458, "⊠"),
}
"""Its colour, and the glyphs that give it a surface."""


def paint(stage: Stage) -> None:
    for stretch in stage.pieces:
        if stretch.kind is Kind.BARRIER:
            _barrier(stage, stretch)
        elif stretch.kind is Kind.GAP and stretch.node.jump.wall:
            top = stretch.near + float(stretch.node.jump.wall)
            _built(stage, Build.WALL, stage.camera.column(stretch.wall), top, stretch.bottom, 0.6)
        elif drawing := _drawing(stage, stretch):
            foot = stage.foot(stretch.start, stretch.near, aside(stage, stretch))
            draw(stage.canvas, drawing, foot, stage.scale, flags=SOLID)


def aside(stage: Stage, stretch: Stretch) -> float:
    """How far to shift a prop: clear of where runners stand, or on for a departing vehicle."""
    piece = stretch.node.piece
    if isinstance(piece, Finish) and piece.look in (Goal.CAR, Goal.BOAT):
        return stage.moment.away * GETAWAY
    if stretch.kind not in (Kind.TRICK, Kind.FORK):
        return 0
    if stage.moment.way.just_crossed(stretch):
        return 6.5
    return 0 if stretch.kind is Kind.TRICK and isinstance(piece, Ground) else -7


def _drawing(stage: Stage, stretch: Stretch) -> str:
    changed, piece = stretch.node.index in stage.moment.view.marks, stretch.node.piece
    if isinstance(piece, Finish):
        return props.GOALS[piece.look]
    if stretch.node.index in stage.moment.view.bait:
        return props.BAIT if changed else ""
    if stretch.kind is Kind.DOOR:
        shut, opened = props.DOORS if stretch.indoors else props.GATES
        return shut if is_shut(stage, stretch) else opened
    return {
        Kind.TRICK: props.TRICK_SPRUNG if changed else props.TRICK_SET,
        Kind.HIDE: props.THICKET if SETTINGS[stretch.look].grass else props.COVER,
        Kind.FORK: props.SIGNPOST,
        Kind.DEAD_END: props.BLANK_WALL,
    }.get(stretch.kind, "")


def is_shut(stage: Stage, door: Stretch) -> bool:
    actors = stage.moment.actors.values()
    held = any(actor.gait is Gait.BRACE and actor.at.x == door.end for actor in actors)
    return held or door.node.index not in stage.moment.view.marks


def _barrier(stage: Stage, stretch: Stretch) -> None:
    piece, column, setting = (
        stretch.node.piece,
        stage.camera.column(stretch.start),
        SETTINGS[stretch.look],
    )
    assert isinstance(piece, Barrier)
    if isinstance(piece, Ledge) and not piece.look:
        top, foot = stage.camera.line(stretch.top), stage.camera.line(stretch.near)
        face = mix(setting.earth, setting.floor, 0.5) | SOLID
        stage.canvas.fill(column, top, column + stage.pixels(0.7), foot, face)
    else:
        usual = Build.CRATES if stretch.indoors else Build.FENCE if setting.grass else Build.WALL
        _built(stage, piece.look or usual, column, stretch.top, stretch.near, 1.2)


def _built(stage: Stage, build: Build, column: int, high: float, low: float, half: float) -> None:
    canvas, foot = stage.canvas, stage.camera.line(low)
    top = min(stage.camera.line(high), foot - 1)
    left, right = column - stage.pixels(half), column + stage.pixels(half) + 1
    steel = _STEEL[canvas.lights[max(0, min(column, canvas.width - 1))] in DARK]
    if build is Build.CHAIN_LINK:
        canvas.fill(left, top, right, top + 1, steel)
        for post in (left, right - 1):
            canvas.fill(post, top, post + 1, top // 2 * 2 + 2, steel)
        surface = [Glyph("╳", steel, bold=True)]
    else:
        colour, marks = _BUILDS[build]
        canvas.fill(left, top, right, foot, colour | SOLID)
        surface = [Glyph(mark, mix(colour, 0, 0.5) | SOLID) for mark in marks]
    first = top // 2 + 1 if build is Build.CHAIN_LINK else (top + 1) // 2
    for row in range(max(0, first), min(canvas.rows, foot // 2)):
        for x in range(left, right):
            canvas.put(x, row, surface[(x - left + row - first) % len(surface)])
        if build is Build.CHAIN_LINK and right - left > 3:
            canvas.put(left, row, Glyph("▌", steel))
            canvas.put(right - 1, row, Glyph("▐", steel))
