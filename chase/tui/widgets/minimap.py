"""The whole track in miniature, with the runners on it."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from chase.engine.node import Kind
from chase.engine.state import RunnerState, Status
from chase.play.track_view import RunnerView, TrackView
from chase.report.audience_text import Audience
from chase.report.track_map import TrackMap
from chase.tui.themes import inks


class Minimap(Widget):
    DEFAULT_CSS = "Minimap { height: 2; padding: 0 1; }"

    class Picked(Message):
        def __init__(self, node: int) -> None:
            super().__init__()
            self.node = node

    _view: TrackView | None = None
    _map: TrackMap | None = None
    _marked: frozenset[int] = frozenset()
    _groups: Sequence[tuple[int, ...]] = ()
    _seen: frozenset[int] = frozenset()
    _reach: Sequence[RunnerState] = ()

    def show(
        self,
        view: TrackView,
        marked: frozenset[int] = frozenset(),
        groups: Sequence[tuple[int, ...]] = (),
        reach: Sequence[RunnerState] = (),
    ) -> None:
        """`marked` nodes stand out: the way being considered, or the piece being edited.

        Each of `groups` is drawn as one, where its first runner is. `reach` is where a foe could
        get to.
        """
        if self._view is None or view.nodes is not self._view.nodes:
            self._map = None
        self._view, self._marked, self._groups, self._reach = view, marked, groups, reach
        self.refresh()

    def underline(self, audience: Audience | None) -> None:
        """Mark the part of the track that watchers can see."""
        if (seen := audience.nodes if audience else frozenset[int]()) != self._seen:
            self._seen = seen
            self.refresh()

    def miniature(self) -> TrackMap | None:
        """The track laid out to fit. It is kept until the nodes or the size change."""
        size = self.size.width, self.size.height or 1
        if self._view and not (self._map and (self._map.width, self._map.most_rows) == size):
            self._map = TrackMap(self._view.nodes, *size)
        return self._map

    def render(self) -> Text:
        if (small := self.miniature()) is None or (view := self._view) is None:
            return Text()
        ink, cells = inks(self.app), {}
        for place, (glyph, index) in small.cells.items():
            node = view.nodes[index]
            plain = node.kind in (Kind.GROUND, Kind.FORK) or glyph == "━"
            marked = index in self._marked
            style = ink.good if index in self._seen else ink.faint if plain else ""
            style = f"bold {ink.accent}" if marked else style
            cells[place] = glyph, f"{style} underline" if index in self._seen else style
        cells |= {small.place(end): ("»", f"bold {ink.bad}") for end in self._reach}
        places = self._places(view, small)
        for (row, column), runners in places.items():
            sides, letters = {it.side for it in runners}, {it.letter for it in runners}
            count = str(len(runners))
            badge = letters.pop() if len(letters) == 1 else count if len(count) == 1 else "+"
            style = f"reverse {ink.of(sides.pop() if len(sides) == 1 else None)}"
            if runners[1:] and badge.isalpha():
                start = max(0, column - len(count))
                spread = {(row, start + n): (it, style) for n, it in enumerate(count + badge)}
                if spread.keys() & places.keys() == {(row, column)}:
                    cells |= spread
                    continue
            cells[row, column] = badge, style
        text = Text(no_wrap=True)
        for row in range(small.most_rows):
            line = (cells.get((row, column), (" ", "")) for column in range(small.width))
            for style, run in groupby(line, key=itemgetter(1)):
                text.append("".join(glyph for glyph, _ in run), style)
            text.append("\n")
        return text

    def on_click(self, event: events.Click) -> None:
        small, at = self.miniature(), event.get_content_offset(self)
        if small and at and (cell := small.cells.get((at.y, at.x))):
            self.post_message(self.Picked(cell[1]))

    def _places(self, view: TrackView, small: TrackMap) -> dict[tuple[int, int], list[RunnerView]]:
        leaders = {runner: group[0] for group in self._groups for runner in group}
        places: dict[tuple[int, int], list[RunnerView]] = {}
        for number, runner in view.runners.items():
            if runner.state.status not in (Status.OFFSTAGE, Status.GONE):
                leader = view.runners[leaders.get(number, number)]
                places.setdefault(small.place(leader.state), []).append(runner)
        return places
