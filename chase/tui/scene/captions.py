"""The words on the ground: names of pieces, the scale, a foe's reach and the ending."""

from chase.engine.node import Kind
from chase.engine.units import units
from chase.play.track_view import TrackView
from chase.report.formatting import length
from chase.scenario.model import Gap
from chase.scenario.quantities import METRE
from chase.tui.scene.canvas import Glyph
from chase.tui.scene.label_layout import Board, Label, shortened
from chase.tui.scene.paint_context import Stage
from chase.tui.scene.palette import AMBER, CHALK, GLOW, INK, mix
from chase.tui.scene.side_layout import Stretch

_RULERS = (5, 10, 20, 50, 100, 200, 500)
_DANGER = 0xFF5F5F | GLOW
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
    for end in moment.view.foe_reach if moment.piece is None and not moment.tick else ():
        if end.node in moment.way:
            _reach(stage, board, *stage.camera.pixel(moment.way.place(end)))
    x = moment.centre.x
    for stretch in sorted(
        stage.pieces,
        key=lambda each: (each.node.index != moment.piece, max(each.start - x, x - each.end, 0)),
    ):
        _caption(stage, board, stretch)
    if moment.piece is not None:
        _mark(stage, moment.way[moment.piece])


def headline(stage: Stage, board: Board) -> None:
    """Say how the chase ended, across the top of its last picture."""
    if (ending := stage.moment.view.ending) and board.rows > 4:
        words = Glyph(f" {shortened(ending, board.width - 2)} ", INK, AMBER, bold=True)
        board.place(Label(words, board.width // 2, 0), range(1), 0)


def _reach(stage: Stage, board: Board, column: int, line: int) -> None:
    """A post with the map's mark, as far along as the foe could get with its next action."""
    top = (line - stage.pixels(4)) // 2
    for row in range(top, line // 2):
        if board.is_free(column, row):
            stage.canvas.put(column, row, Glyph("┊", _DANGER, bold=True))
    if 0 <= column < board.width:
        last = board.rows - 1
        for text in ("foe’s reach »", "»"):
            label = Label(Glyph(text, _DANGER, INK, bold=True), column - (len(text) - 1) // 2, last)
            if column >= len(text) - 1 and board.place(label, range(last, last + 1), 0):
                return


def _ruler(stage: Stage, board: Board) -> None:
    canvas, zoom = stage.canvas, stage.camera.zoom
    unit, zoom = ("m", zoom * float(METRE)) if stage.moment.view.metres else ("ft", zoom)
    size = next((size for size in _RULERS if size * zoom >= 5), _RULERS[-1])
    text = f"{size} {unit} ├{'─' * (round(size * zoom) - 1)}┤"
    if len(text) * 3 < canvas.width:
        last = canvas.rows - 1
        board.place(Label(Glyph(text, _QUIET, INK), canvas.width, last), range(last, last + 1), 0)


def _caption(stage: Stage, board: Board, stretch: Stretch) -> None:
    canvas, column = stage.canvas, stage.camera.column
    left, right = max(0, column(stretch.start)), min(canvas.width - 1, column(stretch.end))
    if left > right:
        return
    marked, last = stretch.node.index == stage.moment.piece, canvas.rows - 1
    colour = _QUIET if stretch.kind in (Kind.GROUND, Kind.TRICK) else CHALK
    rows = range(last - (canvas.rows >= 16), last + 1)
    for text in _wordings(stretch, stage.moment.view):
        glyph = (
            Glyph(f"[{text}]", INK, AMBER, bold=True) if marked else Glyph(f"{text} ", colour, INK)
        )
        reach = (right - left + len(text)) // 2 - (3 if stretch.kind is Kind.GROUND else 0)
        if board.place(Label(glyph, (left + right) // 2, last), rows, max(0, reach)):
            return


def _wordings(stretch: Stretch, view: TrackView) -> list[str]:
    """The possible captions for a piece, from the fullest to the shortest."""
    node, jump = stretch.node, stretch.node.jump
    if stretch.kind is Kind.TRICK:
        word = "Bait" if node.index in view.bait else "Trick"
        return [f"{word} used" if node.index in view.marks else word]
    size = jump.width if isinstance(node.piece, Gap) else jump.height or jump.drop
    name = f"! {node.name}" if node.hazard else node.name
    full = shortened(name, 32) + (f" {length(units(size), view.metres)}" if size else "")
    return [full, shortened(name, 18), shortened(name, 10)]


def _mark(stage: Stage, stretch: Stretch) -> None:
    """A bracket over the planner's piece."""
    canvas, left, right = stage.canvas, *map(stage.camera.column, (stretch.start, stretch.end))
    for column in canvas.columns(left, right + 1):
        mark = "▼" if column in (left, right) else "─"
        canvas.put(column, 0, Glyph(mark, AMBER, INK, bold=True))
