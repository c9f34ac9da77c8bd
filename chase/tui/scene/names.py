"""Every runner's name: over its head, at the edge with its distance, or as on another route."""

from collections.abc import Hashable

from rich.cells import cell_len

from chase.engine.state import Status
from chase.engine.units import FOOT
from chase.play.badges import Badge, shared
from chase.play.track_view import TrackView, place_name
from chase.report.formatting import length
from chase.tui.scene import captions
from chase.tui.scene.actors import took_bait
from chase.tui.scene.bones import Part
from chase.tui.scene.canvas import Glyph
from chase.tui.scene.figures import Box, coat, colours
from chase.tui.scene.label_layout import Board, Label, shortened
from chase.tui.scene.paint_context import Stage
from chase.tui.scene.palette import INK

_LENGTHS = (24, 14, 10, 7, 5, 0)
"""Cells for a name: the longest at which everyone fits is used. With 0, tokens stand alone."""
_WORDY = 14
_MOB_COLUMNS = 12
"""How far apart figures may be and share a label, in columns at a scale of 1."""
_FATES = {
    Status.HIDING: ("hiding", "?"),
    Status.ESCAPED: ("escaped", "✓"),
    Status.CAUGHT: ("caught", "✗"),
    Status.OUT: ("out", "✗"),
    Status.CARRIED: ("carried", ""),
}


def place(stage: Stage, boxes: dict[int, Box]) -> Board:
    """Write the runners' names, off the figures and the bottom row if there is room."""
    moment, canvas = stage.moment, stage.canvas
    runners = moment.view.runners
    named = [n for n in runners if n in boxes or runners[n].state.status is not Status.GONE]
    named.sort(key=lambda runner: (runner != moment.focus, runner not in boxes))
    mobs = _mobs(stage, named, boxes)
    named = list(mobs)
    share = max(_LENGTHS[2], canvas.width * (1 + canvas.rows // 6) // max(1, len(named)) - 4)
    attempts = [(cells, True) for cells in _LENGTHS if cells <= share]
    for cells, polite in (*attempts, (_LENGTHS[-1], False)):
        board, rows = Board(canvas.width, canvas.rows), range(canvas.rows - polite)
        captions.headline(stage, board)
        for box in boxes.values() if polite else ():
            board.reserve(box.left, box.top, box.right, box.bottom)
        wordy = cells >= _WORDY and len(named) <= max(2, canvas.rows // 3)
        labels = [_label(stage, mobs[runner], boxes.get(runner), cells, wordy) for runner in named]
        spots = [_put(board, label, rows) for label in labels]
        if all(spots):
            break
    for runner, spot in zip(named, spots, strict=True):
        if spot and runner in boxes and not moment.actors[runner].aboard:
            _leader(stage, board, spot, boxes[runner], runner)
    return board


def _mobs(stage: Stage, named: list[int], boxes: dict[int, Box]) -> dict[int, list[int]]:
    """The runners that each label stands for, under the one that it points to.

    Members of a group share a label while they fare alike and are seen in the same place.
    """
    moment, runners = stage.moment, stage.moment.view.runners

    def whereabouts(runner: int) -> Hashable:
        state = runners[runner].state
        if (actor := moment.actors.get(runner)) is None:
            node = moment.view.nodes.get(state.node)
            return state.status, node and node.lane
        return (
            actor.status,
            _plight(stage, runner),
            runner in boxes or (actor.at.x < moment.centre.x,),
        )

    def together(one: int, other: int) -> bool:
        near = (
            one not in boxes
            or other not in boxes
            or abs(boxes[one].column - boxes[other].column) <= _MOB_COLUMNS * stage.scale
        )
        return (
            runners[one].group == runners[other].group
            and whereabouts(one) == whereabouts(other)
            and near
        )

    focus = runners[moment.focus].lead if moment.focus is not None else 0
    mobs: dict[int, list[int]] = {}
    for runner in sorted(named, key=lambda n: (n != moment.focus, abs(runners[n].lead - focus))):
        mates = (first for first in mobs if runners[runner].group and together(first, runner))
        mobs.setdefault(next(mates, runner), []).append(runner)
    return {runner: mobs[runner] for runner in named if runner in mobs}


def _plight(stage: Stage, runner: int) -> tuple[str, str] | None:
    """A word for what has become of a runner, and a mark for when there is no room for it."""
    view, actor = stage.moment.view, stage.moment.actors.get(runner)
    state = view.runners[runner].state
    if took_bait(view, runner):
        return "took the bait", "✗"
    if state.status is Status.RUNNING and (state.activity.held or state.activity.frozen):
        return "held" if state.activity.held else "frozen", "!"
    return _FATES.get((actor or state).status)


def _put(board: Board, label: Label, rows: range) -> Label | None:
    """Place a label. One at the edge is moved up or down before it is moved inward."""
    at_edge = label.column in (0, board.width) and board.place(label, rows, 0)
    return at_edge or board.place(label, rows, board.width)


def _leader(stage: Stage, board: Board, spot: Label, box: Box, runner: int) -> None:
    """A line from a name down to its figure."""
    colour = colours(stage, runner, box.column)[Part.COAT]
    for row in range(spot.row + 1, box.top):
        if board.is_free(box.column, row):
            mark = "▼" if runner == stage.moment.focus and row == spot.row + 1 else "╎"
            stage.canvas.put(box.column, row, Glyph(mark, colour))


def _label(stage: Stage, mob: list[int], box: Box | None, cells: int, wordy: bool) -> Label:
    moment, runner = stage.moment, mob[0]
    runners = moment.view.runners
    badge = shared([runners[n].badge for n in mob]) or runners[runner].badge
    name = badge.token + _name(stage, mob, badge, cells, wordy)
    if box:
        column = (box.left + box.right) // 2 if moment.actors[runner].aboard else box.column
        row = box.top - 1 - (stage.canvas.rows > 12)
        text = name
    elif runner in moment.actors:
        text, column, row = _out_of_frame(stage, runner, name)
    elif moment.view.runners[runner].state.status is Status.OFFSTAGE:
        text, column, row = f"… {name} is coming" if wordy else f"… {name}", 0, 0
    else:
        text, column, row = _elsewhere(stage, runner, name, wordy)
    colour, row = coat(moment.view.runners[runner]), max(0, min(row, stage.canvas.rows - 1))
    acts, start = runner == moment.focus and moment.piece is None, text.index(name)
    return Label(
        Glyph(text, colour, INK, acts), column, row, range(start, start + len(badge.token))
    )


def _name(stage: Stage, mob: list[int], badge: Badge, cells: int, wordy: bool) -> str:
    """What follows the token: the name or the short name, in brackets for the one who acts."""
    moment, sheet = stage.moment, stage.moment.view.runners[mob[0]]
    name = sheet.group if mob[1:] else sheet.name
    name = name if cell_len(name) <= cells else badge.short_name.removesuffix(f" {badge.number}")
    name = shortened(name, cells) if cells else ""
    name = (
        f"[{name}]"
        if mob[0] == moment.focus and moment.piece is None and name
        else f" {name}".rstrip()
    )
    if fate := _plight(stage, mob[0]):
        return f"{name} · {fate[0]}" if wordy else f"{name} {fate[1]}".rstrip()
    return name


def _out_of_frame(stage: Stage, runner: int, name: str) -> tuple[str, int, int]:
    at, centre, canvas = stage.moment.actors[runner].at, stage.moment.centre, stage.canvas
    view = stage.moment.view
    name += "," if name[-1:].isdigit() or " · " in name else ""
    column, line = stage.camera.pixel(at)
    if 0 <= column < canvas.width:
        arrow, way, row = ("▲", "up", 0) if line <= 0 else ("▼", "down", canvas.rows - 2)
        return f"{arrow} {name} {_feet(abs(at.y - centre.y), view)} {way}", column, row
    ahead = None if stage.moment.piece is not None else _ahead_of_focus(stage, runner)
    far = _feet(abs(at.x - centre.x), view) if ahead is None else length(abs(ahead), view.metres)
    words, row = f"{name} {far}", stage.camera.ground // 5
    return (f"◀ {words}", 0, row) if column < 0 else (f"{words} ▶", canvas.width, row)


def _ahead_of_focus(stage: Stage, runner: int) -> int | None:
    """The gap to a foe of the runner in focus, below 0 if the foe is behind. None for a friend."""
    gaps, focus = stage.moment.view.gaps, stage.moment.focus or 0
    return -gaps[runner, focus] if (runner, focus) in gaps else gaps.get((focus, runner))


def _feet(feet: float, view: TrackView) -> str:
    return length(round(feet) * FOOT, view.metres)


def _elsewhere(stage: Stage, runner: int, name: str, wordy: bool) -> tuple[str, int, int]:
    """The label for a runner on another route: on the top row, about level with it."""
    moment, view = stage.moment, stage.moment.view
    place = shortened(place_name(view.nodes[view.runners[runner].state.node]), 24)
    text = f"↱ {name} ({place})" if wordy else f"↱ {name}"
    if moment.focus not in moment.actors or moment.focus is None:
        return text, 0, 0
    if (lead := _ahead_of_focus(stage, runner)) is None:
        lead = view.runners[runner].lead - view.runners[moment.focus].lead
    return text, stage.camera.column(moment.actors[moment.focus].at.x + lead / FOOT), 0
