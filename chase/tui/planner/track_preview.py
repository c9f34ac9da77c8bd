"""The top of the planner: the scene, the map, where catches happen and each quarry's odds."""

from collections.abc import Mapping
from functools import partial
from math import ceil

from attrs import evolve
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.message import Message
from textual.widget import Widget

from chase.planning.parts import Address
from chase.planning.warnings import Analysis, analyse
from chase.play.track_view import place_name
from chase.report.formatting import percent, the
from chase.report.planning.outline import Plan, odds_line
from chase.report.track_map import TrackMap
from chase.tui.base_app import in_metres
from chase.tui.jobs import JobChannel
from chase.tui.scene.view import Scene
from chase.tui.themes import inks
from chase.tui.widgets.minimap import Minimap
from chase.tui.widgets.status_bar import StatusBar

_LEVELS = " ▁▂▃▄▅▆▇█"
_FAINTEST = 0.005
_ROOMY = 30
"""With fewer rows, a party's names would hide the scene, so it shows just one runner."""


class CatchBars(Widget):
    """A bar under each piece of the map, as high as the catches there."""

    def __init__(self, minimap: Minimap) -> None:
        super().__init__()
        self._minimap = minimap
        self.catches: Mapping[int, float] = {}

    def render(self) -> Text:
        if (small := self._minimap.miniature()) is None or not self.catches:
            return Text()
        heights = [0.0] * small.width
        for (_, column), (_, node) in small.cells.items():
            heights[column] += self.catches.get(node, 0)
        most = max(0.1, *heights) if heights else 1
        levels = (
            ceil(8 * chance / most - 1e-9) if chance >= _FAINTEST else 0 for chance in heights
        )
        return Text("".join(_LEVELS[level] for level in levels), inks(self.app).bad, no_wrap=True)


class TrackPreview(Vertical):
    """Shows a plan, and has its odds worked out again whenever the plan changes."""

    class Analysed(Message):
        """Posted when the plan's odds and warnings have been worked out."""

    def __init__(self) -> None:
        super().__init__()
        self._scene, self._minimap, self._odds = Scene(), Minimap(), StatusBar(id="odds")
        self._bars = CatchBars(self._minimap)
        self._plan: Plan | None = None
        self.job = JobChannel(self, self._show_odds)
        self._known: Mapping[str, float] = {}
        self._before: Mapping[str, float] = {}
        self._compared: Mapping[str, float] = {}
        self._line = Text()
        self._drawn: tuple[object, ...] = ()

    def compose(self) -> ComposeResult:
        yield from (self._scene, self._minimap, self._bars, self._odds)

    def remember_odds(self) -> None:
        """Remember the present odds, so that the next ones are shown as a change from them."""
        self._before = self._known

    def show(self, plan: Plan, chosen: Address) -> None:
        drawing = plan, chosen, self.app.size.height < _ROOMY, in_metres(self.app)
        if drawing != self._drawn:
            self._drawn = drawing
            self._draw(*drawing)
        if plan is not self._plan:
            self._plan = plan
            self._minimap.styles.height = TrackMap(plan.view.nodes, 78, 6).rows
            self.job.start(
                partial(analyse, plan.scenario), lambda _: None, on_partial=self._analysed
            )
        self._bars.catches = plan.forecast.catches if plan.forecast else {}
        self._bars.refresh()
        self._show_odds()

    def _draw(self, plan: Plan, chosen: Address, cramped: bool, metres: bool) -> None:
        nodes, runner = [node.index for node in plan.nodes_of(chosen)], plan.runner_at(chosen)
        own = [n for n in nodes if plan.view.nodes[n].length] or nodes
        late = runner is not None and plan.scenario.runners[runner].delay
        piece = plan.view.runners[runner or 0].state.node if late else next(iter(own), None)
        view = evolve(plan.view, metres=metres)
        if cramped and len(view.runners) > 2:
            view = evolve(view, runners={runner or 0: view.runners[runner or 0]})
        self._scene.show(view, focus=runner or 0, piece=piece)
        self._minimap.show(plan.view, frozenset(nodes))

    def _analysed(self, answer: Analysis) -> None:
        assert self._plan
        self._plan.forecast, self._plan.concerns, self._plan.detours, self._plan.arrivals = answer
        self._known = self._plan.chances()
        self._compared = self._before
        self._show_odds()
        self.post_message(self.Analysed())

    def _show_odds(self, share: float = 0) -> None:
        """Show the odds or, until the new ones come, the old ones in grey with the progress."""
        plan, ink = self._plan, inks(self.app)
        if plan is None or plan.forecast is None:
            working = f"working out the odds… {share:3.0%}"
            self._odds.show(Text(self._line.plain, ink.faint), Text(working, ink.faint))
            return
        self._line = odds_line(plan, self._compared, ink)
        catches, where = plan.forecast.catches, Text()
        if catches and catches[worst := max(catches, key=catches.__getitem__)] >= _FAINTEST:
            chance = percent(catches[worst] / len(plan.referee.quarry))
            words = f" at {the(place_name(plan.referee.track[worst]))} ({chance})"
            where = Text.assemble(("Most catches", ink.bad), (words, ink.faint))
        where.truncate(max(0, self.app.size.width - self._line.cell_len - 4), overflow="ellipsis")
        self._odds.show(self._line, where if where.cell_len > 22 else Text())
