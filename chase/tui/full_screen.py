"""A screen that is styled only once as it opens."""

from typing import TypeVar

from textual import events, on
from textual.screen import Screen

T = TypeVar("T")

WIDTHS = [(0, "-narrow"), (110, "-medium"), (165, "-wide")]
HEIGHTS = [(0, "-short"), (34, "-tall")]
"""The class that a screen has from each size up."""


class FullScreen(Screen[T]):
    """Has its widgets styled only as they are mounted.

    Textual would style them all again whenever the screen is shown, and when it learns its size.
    """

    def on_compose(self) -> None:
        steps = self.HORIZONTAL_BREAKPOINTS or WIDTHS, self.VERTICAL_BREAKPOINTS or HEIGHTS
        for size, classes in zip(self.app.size, steps, strict=True):
            self.add_class([name for least, name in classes if size >= least][-1])

    @on(events.ScreenResume)
    def _keep_styles(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False

    def _compositor_refresh(self) -> None:
        # While the app starts, Textual would paint a whole frame and then throw it away.
        if self.app._batch_count:
            self.refresh()
        else:
            super()._compositor_refresh()
