"""The whole track in miniature, with the runners on it."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from operator import itemgetter
from statistics import fmean

from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from chase.engine.node import Kind
from chase.engine.state import Status
from chase.play.badges import Badge, shared
from chase.play.track_view import TrackView
from chase.report.audience_text import Audience
from chase.report.text_styles import token
from chase.report.track_map import TrackMap
from chase.scenario.model import Side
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

    def show(
        self,
        view: TrackView,
        marked: frozenset[int] = frozenset(),
        groups: Sequence[tuple[int, ...]] = (),
    ) -> None:
        """`marked` nodes stand out: the way being considered, or the piece being edited.

        Each of `groups` is drawn as one, where its first runner is.
        """
        if self._view is None or view.nodes is not self._view.nodes:
            self._map = None
        self._view, self._marked, self._groups = view, marked, groups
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
        cells |= {small.place(end): ("»", f"bold {ink.bad}") for end in view.foe_reach}
        for row, tokens in self._tokens(view, small).items():
            for start, chip in _side_by_side(tokens, small.width):
                cells |= {
                    (row, start + n): (it, str(chip.style)) for n, it in enumerate(chip.plain)
                }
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

    def _tokens(self, view: TrackView, small: TrackMap) -> dict[int, list[tuple[int, Text]]]:
        """Each row's tokens with their columns, from the hindmost runner to the foremost."""
        leaders = {runner: group[0] for group in self._groups for runner in group}
        packs: dict[int, list[Badge]] = {}
        for number, runner in view.runners.items():
            if runner.state.status not in (Status.OFFSTAGE, Status.GONE):
                packs.setdefault(leaders.get(number, number), []).append(runner.badge)
        rows: dict[int, list[tuple[int, Text]]] = {}
        places = {number: small.place(view.runners[number].state) for number in packs}
        runners = view.runners
        for n in sorted(
            packs, key=lambda n: (places[n], runners[n].lead, runners[n].side is Side.QUARRY, -n)
        ):
            row, column = places[n]
            rows.setdefault(row, []).append((column, token(shared(packs[n]) or packs[n][0])))
        return rows


def _side_by_side(tokens: list[tuple[int, Text]], width: int) -> Iterator[tuple[int, Text]]:
    """The column at which each token starts. Those that would overlap spread out both ways."""
    bunches: list[tuple[int, int, list[tuple[int, Text]]]] = []
    for each in tokens:
        bunch = [each]
        while True:
            cells = sum(len(chip) for _, chip in bunch)
            middle = fmean(column for column, _ in bunch)
            start = max(0, min(round(middle - (cells - 1) / 2), width - cells))
            if not bunches or bunches[-1][1] <= start:
                break
            bunch = bunches.pop()[2] + bunch
        bunches.append((start, start + cells, bunch))
    for start, _, bunch in bunches:
        chips = [chip for _, chip in bunch]
        yield from zip(accumulate(map(len, chips), initial=start), chips, strict=False)
