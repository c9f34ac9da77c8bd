"""The chance of escape against one number."""

from collections.abc import Mapping
from typing import Any

from textual_plotext import PlotextPlot

from chase.odds.results import Escape
from chase.planning.parameters import Parameter
from chase.report.planning.tuning import setting
from chase.tui.themes import colour

_TICK_COLUMNS = 9


class Chart(PlotextPlot):
    def show(self, dial: Parameter, curve: Mapping[Any, Escape], picked: Any) -> None:
        plot, values = self.plt, list(curve)
        places = {v: float(n if isinstance(v, str) else v) for n, v in enumerate(values)}
        chances = {value: 100 * escape.mean for value, escape in curve.items()}
        plot.clear_data()
        plot.ylim(0, 100)
        plot.yticks([0, 25, 50, 75, 100], ["0%", "25%", "50%", "75%", "100%"])
        gaps = max(2, self.size.width // _TICK_COLUMNS - 2)
        ticks = list(dict.fromkeys(values[(len(values) - 1) * n // gaps] for n in range(gaps + 1)))
        plot.xticks([places[value] for value in ticks], [setting(dial, value) for value in ticks])
        line = list(places.values()), list(chances.values())
        plot.plot(*line, marker="braille", color=colour(self.app, "primary").rgb)
        for value, sign, ink in (dial.now, "○", "foreground"), (picked, "●", "accent"):
            plot.scatter(
                [places[value]], [chances[value]], marker=sign, color=colour(self.app, ink).rgb
            )
        self.refresh()
