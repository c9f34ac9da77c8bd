"""The app: its themes and settings. The screens do the work."""

from collections.abc import Callable
from typing import Any

from textual.app import App
from textual.screen import Screen

from chase.tui.themes import DARK, LIGHT


class ChaseApp(App[None]):
    TITLE = "Chase Scene"

    def __init__(self, first: Callable[[], Screen[Any]] | None = None) -> None:
        super().__init__()
        self._first = first

    def on_mount(self) -> None:
        for theme in (DARK, LIGHT):
            self.register_theme(theme)
        self.theme = DARK.name
        if self._first:
            self.push_screen(self._first())
