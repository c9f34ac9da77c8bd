"""Each jump system's chance against the size of the obstacle."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import cycle

from textual.app import RenderResult
from textual_plotext import PlotextPlot

from chase.report.jumps.curves import Curves, curves
from chase.report.jumps.question import Question
from chase.tui.themes import colour
from rules.figures import figure
from rules.systems import SYSTEMS

_SIGNS = dict(zip(SYSTEMS, cycle("●▲■◇×+")))
_COLOURS = dict(zip(SYSTEMS, cycle(("primary", "success", "accent", "error"))))
_AXIS_COLUMNS, _AXIS_ROWS = 7, 5
_MOST_STEPS = 120


class JumpChart(PlotextPlot):
    _question: Question | None = None
    _drawn: object = None

    def show(self, question: Question) -> None:
        self._question = question
        self.refresh()

    def legend(self, name: str) -> tuple[str, str]:
        """A system's sign and its style, to set before its name."""
        return f"{_SIGNS[name]} ", f"${_COLOURS[name]}"

    def render(self) -> RenderResult:
        wanted = self._question, self.size, self.app.theme
        if self._question and wanted != self._drawn:
            steps = max(4, min(_MOST_STEPS, self.size.width - _AXIS_COLUMNS))
            self._draw(curves(self._question, steps))
            self._drawn = wanted
        return super().render()

    def _draw(self, found: Curves) -> None:
        plot, span = self.plt, found.feet[-1]
        plot.clear_data()
        plot.title(found.title)
        plot.xlim(0, float(span))
        plot.ylim(0, 100)
        plot.yticks([0, 50, 100], ["0%", "50%", "100%"])
        ticks = [span * quarter / 4 for quarter in range(5)]
        plot.xticks(list(map(float, ticks)), list(map(figure, ticks)))
        if found.asked:
            plot.vertical_line(float(found.asked), "default")
        for name in found.chances:
            if points := list(self._points(found, name)):
                feet, chances = zip(*points, strict=True)
                plot.scatter(
                    feet, chances, marker=_SIGNS[name], color=colour(self.app, _COLOURS[name]).rgb
                )

    def _points(self, found: Curves, name: str) -> Iterator[tuple[float, float]]:
        """The chart's cells. Systems that share a cell alternate, and a curve ends at 0."""
        rows = max(1, self.size.height - _AXIS_ROWS)

        def row(chances: list[Fraction], step: int) -> int | None:
            return round(chances[step] * rows) if chances[max(0, step - 1)] else None

        own = found.chances[name]
        for step, feet in enumerate(found.feet):
            if (mine := row(own, step)) is not None:
                level = [n for n, chances in found.chances.items() if row(chances, step) == mine]
                if level[step % len(level)] == name:
                    yield float(feet), float(100 * own[step])
