"""A screen that is styled only once as it opens."""

from typing import TypeVar

from textual import events, on
from textual.screen import Screen

T = TypeVar("T")

WIDTHS = [(0, "-narrow"), (110, "-medium"), (165, "-wide")]
HEIGHTS = [(0, "-short"), (34, "-tall")]
"""The class that a screen has from each size up."""


class FullScreen(Screen[T]):
    """Skips two of the three times that Textual styles every widget of a new screen.

    It does so as they are mounted, as the screen is shown, and when the screen learns its size.
    """

    def on_compose(self) -> None:
        for size, classes in zip(self.app.size, (WIDTHS, HEIGHTS), strict=True):
            self.add_class([name for least, name in classes if size >= least][-1])

    @on(events.ScreenResume)
    def _restyle_only_on_return(self, event: events.ScreenResume) -> None:
        event.refresh_styles = self.stack_updates > 0
