"""A look at a chase before opening it."""

from collections.abc import Iterable

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from chase.play.track_view import TrackView
from chase.tui.scene.view import Scene
from chase.tui.widgets.minimap import Minimap


class Preview(Vertical):
    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._scene, self._minimap, self._words = Scene(), Minimap(), Static()

    def compose(self) -> ComposeResult:
        yield from (self._scene, self._minimap)
        yield VerticalScroll(self._words, id="blurb", can_focus=False)

    def show(self, title: str, view: TrackView, lines: Iterable[Text], offer: str) -> None:
        """Show a chase's opening above its description. `offer` says what the keys will do."""
        self.remove_class("-bare")
        self.border_title, self.border_subtitle = Content(title), offer
        self._scene.show(view, focus=next(iter(view.runners)))
        self._minimap.show(view)
        self._words.update(Group(*lines))

    def tell(self, title: str, words: str, offer: str = "") -> None:
        self.add_class("-bare")
        self.border_title, self.border_subtitle = Content(title), offer
        self._words.update(Text(words))
