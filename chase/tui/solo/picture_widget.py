"""The widget that shows the picture of a night."""

from textual.strip import Strip
from textual.widget import Widget

from chase.play.solo.night import Night
from chase.tui.scene.strips import colours_of, strips
from chase.tui.solo.picture import night_picture


class NightPicture(Widget):
    """Paints the night again whenever it or the size changes."""

    def __init__(self, night: Night) -> None:
        super().__init__()
        self._night, self._lines = night, list[Strip]()

    def show(self, night: Night) -> None:
        self._night = night
        self.on_resize()

    def on_resize(self) -> None:
        width, rows = self.size
        self._lines = []
        if width and rows > 2:
            self._lines = strips(night_picture(self._night, width, rows), colours_of(self.app))
        self.refresh()

    def render_line(self, y: int) -> Strip:
        return self._lines[y] if y < len(self._lines) else Strip.blank(self.size.width)
