"""A runner's portrait, in whatever room a screen has to spare."""

from rich.text import Text
from textual.reactive import reactive
from textual.widget import Widget

from chase.scenario.model import Runner
from chase.tui.scene.portrait import portrait

_LEAST_ROWS = 5


class Portrait(Widget):
    """It is blank where there are too few rows to make out a figure."""

    DEFAULT_CSS = "Portrait { height: 1fr; max-height: 22; }"
    runner: reactive[Runner | None] = reactive(None)

    def render(self) -> Text:
        if self.runner is None or self.size.height < _LEAST_ROWS:
            return Text()
        return portrait(self.runner, *self.size)
