"""What if: the odds against any one number, by system and style, and piece by piece."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, ProgressBar, Static
from textual_plotext import PlotextPlot

from chase.odds.results import Escape, Progress
from chase.planning import whatif
from chase.planning.parameters import Parameter, all_parameters, light_and_weather
from chase.planning.parts import Address, Edit
from chase.report.planning import tuning as words
from chase.report.planning.words import chance_words, points
from chase.scenario.model import Scenario, Side
from chase.tui.base_app import in_metres
from chase.tui.full_screen import FullScreen
from chase.tui.jobs import JobChannel
from chase.tui.themes import colour, inks
from chase.tui.widgets.key_footer import KeyFooter
from chase.tui.widgets.status_bar import StatusBar

Answer = RenderableType | dict[Any, Escape]
_TOPICS = ("Which pieces matter most", "Jump rules and styles")
_TICK_COLUMNS = 9


class Chart(PlotextPlot):
    """A line chart of the chance of escape against one parameter."""

    def show(self, parameter: Parameter, curve: Mapping[Any, Escape], picked: Any) -> None:
        plot, values = self.plt, list(curve)
        places = {v: float(n if isinstance(v, str) else v) for n, v in enumerate(values)}
        chances = {value: 100 * escape.mean for value, escape in curve.items()}
        plot.clear_data()
        plot.ylim(0, 100)
        plot.yticks([0, 25, 50, 75, 100], ["0%", "25%", "50%", "75%", "100%"])
        gaps = max(2, self.size.width // _TICK_COLUMNS - 2)
        ticks = list(dict.fromkeys(values[(len(values) - 1) * n // gaps] for n in range(gaps + 1)))
        plot.xticks(
            [places[value] for value in ticks],
            [words.setting(parameter, value, in_metres(self.app)) for value in ticks],
        )
        line = list(places.values()), list(chances.values())
        plot.plot(*line, marker="braille", color=colour(self.app, "primary").rgb)
        for value, sign, ink in (parameter.now, "○", "foreground"), (picked, "●", "accent"):
            plot.scatter(
                [places[value]], [chances[value]], marker=sign, color=colour(self.app, ink).rgb
            )
        self.refresh()


class WhatIfScreen(FullScreen[list[Edit] | None]):
    CSS_PATH = "planner.tcss"
    HELP = """Each chart shows how the chance of escape moves when just one number changes.
    ○ is the chase as it is, and ● is the setting that Enter would apply. For a party, the chance is
    their average."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "pick(-1)", "Less", priority=True),
        Binding("right", "pick(1)", "More", priority=True),
        Binding("enter", "apply", "Apply", tooltip="Give the chase this setting", priority=True),
        Binding("pagedown", "page(1)", "Scroll", show=False, priority=True),
        Binding("pageup", "page(-1)", show=False, priority=True),
        Binding("escape,q,w", "close", "Back"),
    ]

    def __init__(self, scenario: Scenario, chosen: Address) -> None:
        super().__init__()
        self._scenario = scenario
        self._parameters = [*all_parameters(scenario), *light_and_weather(scenario)]
        own = (n for n, p in enumerate(self._parameters) if list(dict(p.settings)) == [chosen])
        self._first = next(own, 0) + len(_TOPICS) if chosen else 0
        self._titles = [*_TOPICS, *map(words.parameter_name, self._parameters)]
        self._topics = OptionList(
            *(Text(f" {t}") for t in self._titles), id="topics", classes="plain"
        )
        self._chart, self._words, self._bar = Chart(), Static(), ProgressBar(1, show_eta=False)
        self._page = VerticalScroll(self._words, can_focus=False)
        self._reading = Static(id="reading")
        self._panel = Vertical(
            self._bar, self._page, self._chart, self._reading, id="answer", classes="panel"
        )
        self._answers: dict[int, Answer] = {}
        self._picked: Any = None
        self.job = JobChannel(self, lambda share: self._bar.update(progress=share))

    def compose(self) -> ComposeResult:
        yield StatusBar(classes="banner")
        yield Horizontal(self._topics, self._panel)
        yield KeyFooter()

    def on_mount(self) -> None:
        title = Text.assemble(("What if", "bold"), "  ", self._scenario.title)
        party = len(self._scenario.on(Side.QUARRY)) > 1
        self.query_one(StatusBar).show(
            title, Text("the party’s average chance of escape" if party else "chance of escape")
        )
        self._topics.highlighted = self._first

    def on_option_list_option_highlighted(self) -> None:
        topic, self._picked = self._topic, self._parameter and self._parameter.now
        self._bar.update(progress=0)
        if topic not in self._answers:
            self.job.start(self._question(), partial(self._answered, topic))
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("pick", "apply") or self._parameter is not None

    def redraw(self) -> None:
        answer, parameter = self._answers.get(self._topic), self._parameter
        self._panel.border_title = Content(self._titles[self._topic])
        self._bar.display, self._page.display = answer is None, not (parameter or answer is None)
        self._chart.display = self._reading.display = bool(parameter and answer)
        if parameter and isinstance(answer, dict):
            self._reading.update(self._read(parameter, answer))
            self.call_after_refresh(self._chart.show, parameter, answer, self._picked)
        elif answer is not None and not isinstance(answer, dict):
            self._words.update(answer)
        self.refresh_bindings()

    def action_pick(self, step: int) -> None:
        if isinstance(curve := self._answers.get(self._topic), dict):
            values = list(curve)
            self._picked = values[max(0, min(len(values) - 1, values.index(self._picked) + step))]
            self.redraw()

    def action_apply(self) -> None:
        if (parameter := self._parameter) and self._picked not in (None, parameter.now):
            self.dismiss(parameter.edits(self._picked))

    def action_page(self, step: int) -> None:
        self._page.scroll_relative(y=step * self._page.size.height, animate=False)

    def action_close(self) -> None:
        self.dismiss(None)

    @property
    def _topic(self) -> int:
        return self._topics.highlighted or 0

    @property
    def _parameter(self) -> Parameter | None:
        return self._parameters[self._topic - len(_TOPICS)] if self._topic >= len(_TOPICS) else None

    def _question(self) -> Callable[[Progress], Answer]:
        if parameter := self._parameter:
            return partial(whatif.curve, self._scenario, parameter)
        return partial(
            (words.effects_page, words.systems_page)[self._topic], self._scenario, inks(self.app)
        )

    def _answered(self, topic: int, answer: Answer) -> None:
        self._answers[topic] = answer
        self.redraw()

    def _read(self, parameter: Parameter, curve: dict[Any, Escape]) -> Text:
        def reading(sign: str, value: Any) -> str:
            escape = curve[value]
            setting = words.setting(parameter, value, in_metres(self.app))
            return f"{sign} {setting}: {chance_words(escape, escape.mean)}"

        if self._picked == parameter.now:
            return Text(f"{reading('● now', parameter.now)}    ← → try others")
        moved = points(curve[self._picked].mean - curve[parameter.now].mean)
        picked = f"{reading('●', self._picked)} {moved}", f"bold {inks(self.app).accent}"
        return Text.assemble(reading("○ now", parameter.now), "    ", picked)
