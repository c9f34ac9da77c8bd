"""A look at a chase before opening it."""

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from chase.play.visibility import Sight
from chase.report.scenario_summary import blurb
from chase.tui.app import in_metres
from chase.tui.scene.view import Scene
from chase.tui.themes import inks
from chase.tui.widgets.minimap import Minimap


class Preview(Vertical):
    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._scene, self._minimap, self._words = Scene(), Minimap(), Static()

    def compose(self) -> ComposeResult:
        yield from (self._scene, self._minimap)
        yield VerticalScroll(self._words, id="blurb", can_focus=False)

    def show(self, sight: Sight, offer: str, remark: str = "") -> None:
        """`offer` says what the keys will do with it."""
        self.remove_class("-bare")
        self.border_title, self.border_subtitle = Content(sight.track.scenario.title), offer
        self._scene.show(sight, focus=sight.runners[0])
        self._minimap.show(sight)
        lines = [Text(remark, "bold")] if remark else []
        self._words.update(Group(*lines, *blurb(sight, inks(self.app), in_metres(self.app))))

    def tell(self, title: str, words: str, offer: str = "") -> None:
        self.add_class("-bare")
        self.border_title, self.border_subtitle = Content(title), offer
        self._words.update(Text(words))
