"""The debrief: the odds over time, luck against judgement, and each choice against the best."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import OptionList, ProgressBar, Static
from textual_plotext import PlotextPlot

from chase.engine.units import SECOND
from chase.play.review import Decision, Review, review
from chase.report import debrief
from chase.report.ending import summary
from chase.report.formatting import stopwatch
from chase.report.log_entries import ChaseLog
from chase.tui.jobs import JobChannel
from chase.tui.screens.save_dialogs import export
from chase.tui.themes import colour, inks
from chase.tui.widgets.key_footer import KeyFooter
from chase.tui.widgets.status_bar import StatusBar


class DebriefScreen(Screen[int | None]):
    """Reviews a finished chase. Its result is the moment to try again from, if one is picked."""

    DEFAULT_CSS = """
    DebriefScreen PlotextPlot { height: 40%; min-height: 7; }
    DebriefScreen #reckoning { padding: 0 1; }
    DebriefScreen OptionList { height: 1fr; }
    DebriefScreen ProgressBar { margin: 0 1; }
    """
    HELP = """In a duel, the yardstick is your chance with best play. With more runners, it is your
    side's average chance if everyone runs on in their own style, as beside the choices in play.
    What your choices and one-use things do to it is judgement, and what the dice do is luck. The
    two add up to the whole swing."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "again", "Try again from there", priority=True),
        Binding("e", "export", "Export the journal"),
        Binding("escape,q", "dismiss", "Back"),
    ]

    def __init__(self, log: ChaseLog) -> None:
        super().__init__()
        self._chase_log, self._game = log, log.game
        self.review: Review | None = None
        self._listed: list[Decision] = []
        self._chart, self._decisions = PlotextPlot(), OptionList(classes="plain panel")

    def compose(self) -> ComposeResult:
        yield StatusBar(classes="banner")
        yield ProgressBar(1.0, show_eta=False)
        yield self._chart
        yield Static("Working out each choice…", id="reckoning", markup=False)
        yield self._decisions
        yield KeyFooter()

    def on_mount(self) -> None:
        title = Text(f"Debrief: {self._game.scenario.title}", "bold")
        self.query_one(StatusBar).show(title, Text(summary(self._game)[:40]))
        self._decisions.border_title = debrief.list_title(self._game, None)
        self._chart.visible = False
        bar = self.query_one(ProgressBar)
        job = JobChannel(self, lambda done: bar.update(progress=done), urgent=True)
        job.start(partial(review, self._game), lambda _: None, on_partial=self._add)

    def on_option_list_option_highlighted(self) -> None:
        self._draw()

    def action_again(self) -> None:
        if (picked := self._decisions.highlighted) is not None:
            self.dismiss(self._listed[picked].number - 1)

    def action_export(self) -> None:
        export(self, self._chase_log)

    def _add(self, found: Decision | Review) -> None:
        if isinstance(found, Review):
            self._show(found)
        # A job that is restarted gives its first decisions again.
        elif all(decision.number != found.number for decision in self._listed):
            self._listed.append(found)
            self._decisions.add_option(debrief.decision_line(self._game, found, inks(self.app)))

    def _show(self, found: Review) -> None:
        earlier, self.review = self.review, found
        self.query_one("#reckoning", Static).update("\n".join(debrief.reckoning(self._game, found)))
        if earlier:
            return
        self.query_one(ProgressBar).display = False
        self._decisions.border_title = debrief.list_title(self._game, found)
        costs = [decision.cost for decision in found.decisions]
        self._decisions.highlighted = costs.index(max(costs)) if costs else None
        self._decisions.focus()
        self._chart.visible = True
        self._draw()

    def _draw(self) -> None:
        """The chart, with a line at the highlighted choice."""
        if self.review is None:
            return
        plot, (seconds, chances) = self._chart.plt, debrief.curve(self._game, self.review)
        primary = colour(self.app, "primary").rgb
        plot.clear_data()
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
