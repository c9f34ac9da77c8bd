"""The whole track in miniature, with the runners on it."""

from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from chase.engine.node import Kind
from chase.engine.state import Status
from chase.play.visibility import Sight
from chase.report.map_letters import badges
from chase.report.track_map import TrackMap
from chase.tui.themes import inks

_miniature = lru_cache(maxsize=4)(TrackMap)


class Minimap(Widget):
    DEFAULT_CSS = "Minimap { height: 2; padding: 0 1; }"

    class Picked(Message):
        def __init__(self, node: int) -> None:
            super().__init__()
            self.node = node

    _sight: Sight | None = None
    _marked: frozenset[int] = frozenset()

    def show(self, sight: Sight, marked: frozenset[int] = frozenset()) -> None:
        """`marked` nodes stand out: the way being considered, or the piece being edited."""
        self._sight, self._marked = sight, marked
        self.refresh()

    def miniature(self) -> TrackMap | None:
        if self._sight is None:
            return None
        return _miniature(
            self._sight.track, self._sight.nodes, self.size.width, self.size.height or 1
        )

    def render(self) -> Text:
        if (small := self.miniature()) is None or (sight := self._sight) is None:
            return Text()
        ink, cells = inks(self.app), {}
        for place, (glyph, index) in small.cells.items():
            node = sight.track[index]
            glyph = "━" if sight.conceals(node) and glyph != "?" else glyph
            plain = node.kind in (Kind.GROUND, Kind.FORK) or glyph == "━"
            marked = index in self._marked
            cells[place] = glyph, f"bold {ink.accent}" if marked else ink.faint if plain else ""
        for place, runners in self._places(sight, small).items():
            sides = {sight.track.scenario.runners[runner].side for runner in runners}
            badge = badges(sight)[runners[0]] if len(runners) == 1 else str(len(runners))[:2]
            colour = ink.of(sides.pop() if len(sides) == 1 else None)
            cells[place] = badge if len(badge) == 1 else "+", f"reverse {colour}"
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

    @staticmethod
    def _places(sight: Sight, small: TrackMap) -> dict[tuple[int, int], list[int]]:
        states, places = sight.chase.states, dict[tuple[int, int], list[int]]()
        for runner in sight.runners:
            if states[runner].status not in (Status.OFFSTAGE, Status.GONE):
                places.setdefault(small.place(states[runner]), []).append(runner)
        return places
