"""The help dialog: the current screen's keys, followed by its `HELP` text."""

from collections.abc import Sequence
from inspect import cleandoc
from typing import Any, ClassVar

from rich.table import Table
from rich.text import Text
from textual.binding import Binding, BindingType
from textual.screen import Screen

from chase.tui.keys import commands_of
from chase.tui.screens.dialogs import Page
from chase.tui.widgets.buttons import KeyButton


class HelpScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("colon,f4", "find")]

    def __init__(self, screen: Screen[Any]) -> None:
        keys = Table.grid(padding=(0, 2))
        keys.add_column(style="bold", justify="right", no_wrap=True)
        for _, binding in commands_of(screen):
            words = Text(binding.tooltip or binding.description)
            keys.add_row(Text(screen.app.get_key_display(binding)), words)
        about = cleandoc(screen.HELP or "").split("\n\n")
        super().__init__("Help", keys, *(Text("\n" + " ".join(part.split())) for part in about))

    def buttons(self) -> Sequence[KeyButton]:
        return [KeyButton(":", "Find a command", "find")]

    def action_find(self) -> None:
        self.dismiss(None)
        self.app.call_later(self.app.action_command_palette)
