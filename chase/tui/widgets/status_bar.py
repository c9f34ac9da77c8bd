"""One line with something at each end."""

from rich.text import Text
from textual.widget import Widget


class StatusBar(Widget):
    """A line with text at the left and at the right. The left is cut if both do not fit."""

    DEFAULT_CSS = "StatusBar { height: 1; padding: 0 1; }"

    _ends = Text(), Text()

    def show(self, left: Text, right: Text) -> None:
        if (left, right) != self._ends:
            self._ends = left, right
            self.refresh()

    def render(self) -> Text:
        left, right = self._ends[0].copy(), self._ends[1]
        left.truncate(max(1, self.size.width - right.cell_len - 1), overflow="ellipsis", pad=True)
        return Text(" ", no_wrap=True).join((left, right))
