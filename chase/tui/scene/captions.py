"""The words on the ground: the names of pieces, and the scale."""

from chase.engine.node import Kind
from chase.scenario.model import Gap
from chase.tui.scene.canvas import Glyph
from chase.tui.scene.label_layout import Board, Label, shortened
from chase.tui.scene.paint_context import Stage
from chase.tui.scene.palette import AMBER, CHALK, INK, mix
from chase.tui.scene.side_layout import Stretch
from rules.figures import figure

_RULER_FEET = (5, 10, 20, 50, 100, 200, 500)
_QUIET = mix(CHALK, INK, 0.3)


def place(stage: Stage, board: Board) -> None:
    """Write the scale and the pieces' names: the marked piece first, then the nearest."""
    canvas, moment = stage.canvas, stage.moment
    if canvas.rows < 4:
        return
    canvas.fill(0, canvas.height - 2, canvas.width, canvas.height, INK)
    canvas.glyphs[-1] = [None] * canvas.width
    canvas.beams[-2:] = [[0] * canvas.width] * 2
    _ruler(stage, board)
    x = moment.centre.x
    for stretch in sorted(
        stage.pieces,
        key=lambda each: (each.node.index != moment.piece, max(each.start - x, x - each.end, 0)),
    ):
        _caption(stage, board, stretch)
    if moment.piece is not None:
        _mark(stage, moment.way[moment.piece])


def _ruler(stage: Stage, board: Board) -> None:
    canvas, zoom = stage.canvas, stage.camera.zoom
    feet = next((feet for feet in _RULER_FEET if feet * zoom >= 5), _RULER_FEET[-1])
    text = f"{feet} ft ├{'─' * (round(feet * zoom) - 1)}┤"
    if len(text) * 3 < canvas.width:
        last = canvas.rows - 1
        board.place(Label(Glyph(text, _QUIET, INK), canvas.width, last), range(last, last + 1), 0)


def _caption(stage: Stage, board: Board, stretch: Stretch) -> None:
    canvas, column = stage.canvas, stage.camera.column
    left, right = max(0, column(stretch.start)), min(canvas.width - 1, column(stretch.end))
    if left > right:
        return
    marked, last = stretch.node.index == stage.moment.piece, canvas.rows - 1
    colour = _QUIET if stretch.kind is Kind.GROUND else CHALK
    rows = range(last - (canvas.rows >= 16), last + 1)
    for text in _wordings(stretch):
        glyph = (
            Glyph(f"[{text}]", INK, AMBER, bold=True) if marked else Glyph(f"{text} ", colour, INK)
        )
        reach = (right - left + len(text)) // 2 - (3 if stretch.kind is Kind.GROUND else 0)
        if board.place(Label(glyph, (left + right) // 2, last), rows, max(0, reach)):
            return


def _wordings(stretch: Stretch) -> list[str]:
    """The possible captions for a piece, from the fullest to the shortest."""
    node, jump = stretch.node, stretch.node.jump
    size = jump.width if isinstance(node.piece, Gap) else jump.height or jump.drop
    name = f"! {node.name}" if node.hazard else node.name
    full = shortened(name, 32) + (f" {figure(size)} ft" if size else "")
    return [full, shortened(name, 18), shortened(name, 10)]


def _mark(stage: Stage, stretch: Stretch) -> None:
    """A bracket over the planner's piece."""
    canvas, left, right = stage.canvas, *map(stage.camera.column, (stretch.start, stretch.end))
    for column in canvas.columns(left, right + 1):
        mark = "▼" if column in (left, right) else "─"
        canvas.put(column, 0, Glyph(mark, AMBER, INK, bold=True))
