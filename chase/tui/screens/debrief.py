"""The debrief: the odds over time, what moved them, and each choice against the best."""

from functools import partial
from textwrap import shorten
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import OptionList, ProgressBar, Static
from textual_plotext import PlotextPlot

from chase.engine.units import SECOND
from chase.play.review import Review, review
from chase.report import debrief
from chase.report.ending import summary
from chase.report.formatting import stopwatch
from chase.report.log_entries import ChaseLog
from chase.tui.full_screen import FullScreen
from chase.tui.jobs import JobChannel
from chase.tui.screens.save_dialogs import export
from chase.tui.themes import colour, inks
from chase.tui.widgets.key_footer import KeyFooter
from chase.tui.widgets.status_bar import StatusBar


class DebriefScreen(FullScreen[int | None]):
    """Reviews a finished chase. Its result is the moment to try again from, if one is picked."""

    DEFAULT_CSS = """
    DebriefScreen #odds { height: 30%; min-height: 8; }
    DebriefScreen PlotextPlot { width: 1fr; height: 100%; }
    DebriefScreen #ledger { width: 31; height: 100%; padding: 0 1; }
    DebriefScreen #lessons { padding: 0 1; }
    DebriefScreen.-tall #lessons { padding: 1 2; }
    DebriefScreen OptionList { height: 1fr; min-height: 4; }
    DebriefScreen ProgressBar { margin: 1 2; }
    """
    HELP = """Every figure is your chance of winning. One against one, it assumes that you pick the
    best move from then on. With more runners, it is your side's average if everyone runs on in
    their usual way. It does not count on a power or a thing until you use it.

    Each choice shows your chance once you had made it, before its dice, and how many points it
    gained or lost. Those points and the dice add up to the result. Wind is worth what its move
    gained over the best move that spent none."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "again", "Try again from there", priority=True),
        Binding("e", "export", "Export the journal"),
        Binding("escape,q", "dismiss", "Back"),
    ]

    def __init__(self, log: ChaseLog) -> None:
        super().__init__()
        self._chase_log, self._game = log, log.game
        self.review: Review | None = None
        self._chart = PlotextPlot(classes="panel")
        self._decisions = OptionList(classes="plain panel")

    def compose(self) -> ComposeResult:
        yield StatusBar(classes="banner")
        with Horizontal(id="odds", classes="found"):
            yield self._chart
            yield Static(id="ledger", classes="panel")
        yield Static("Working out each choice…", id="lessons")
        yield ProgressBar(1.0, show_eta=False)
        yield self._decisions.add_class("found")
        yield KeyFooter()

    def on_mount(self) -> None:
        title = Text(f"Debrief: {self._game.scenario.title}", "bold")
        self.query_one(StatusBar).show(
            title, Text(shorten(summary(self._game), 52, placeholder="…"))
        )
        self.query_one("#ledger").border_title = "How it adds up"
        self._decisions.border_title = "Your choices, and your chance after each"
        self.query(".found").set(display=False)
        bar = self.query_one(ProgressBar)
        job = JobChannel(self, lambda done: bar.update(progress=done), urgent=True)
        job.start(partial(review, self._game), lambda _: None, on_partial=self._show)

    def on_option_list_option_highlighted(self) -> None:
        self._draw()

    def action_again(self) -> None:
        if self.review and (picked := self._decisions.highlighted) is not None:
            self.dismiss(self.review.decisions[picked].number - 1)

    def action_export(self) -> None:
        export(self, self._chase_log)

    def _show(self, found: Review) -> None:
        earlier, self.review, game, ink = self.review, found, self._game, inks(self.app)
        self.query_one("#lessons", Static).update(debrief.lessons(game, found, ink))
        if earlier:
            return
        self.query_one(ProgressBar).display = False
        self.query(".found").set(display=True)
        self.query_one("#ledger", Static).update(debrief.ledger(game, found, ink))
        self._chart.border_title = debrief.chart_title(game, found)
        self._decisions.add_options(debrief.decision_row(game, it, ink) for it in found.decisions)
        costs = [decision.cost for decision in found.decisions]
        self._decisions.highlighted = costs.index(max(costs)) if costs else None
        self._decisions.call_after_refresh(self._decisions.scroll_to_highlight)
        self._decisions.focus()
        self._draw()

    def _draw(self) -> None:
        """The chart, with a line at the highlighted choice."""
        if self.review is None:
            return
        plot, (seconds, chances) = self._chart.plt, debrief.curve(self._game, self.review)
        primary = colour(self.app, "primary").rgb
        plot.clear_data()
        plot.frame(False)
        plot.ylim(0, 100)
        plot.xlim(0, max(1.0, seconds[-1]))
        plot.yticks([0, 50, 100], ["0%", "50%", "100%"])
        ticks = sorted({int(seconds[-1] * quarter / 4) for quarter in range(5)})
        plot.xticks(list(map(float, ticks)), [stopwatch(tick * SECOND) for tick in ticks])
        if (picked := self._decisions.highlighted) is not None:
            moment = list(self.review.chances).index(self.review.decisions[picked].number - 1)
            plot.vertical_line(seconds[moment], "default")
        plot.plot(seconds, chances, marker="braille", color=primary)
        self._chart.refresh()
