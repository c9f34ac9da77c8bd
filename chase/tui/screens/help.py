"""The help dialog: the current screen's keys, followed by its `HELP` text."""

from inspect import cleandoc
from typing import Any

from rich.table import Table
from rich.text import Text
from textual.screen import Screen

from chase.tui.keys import commands_of
from chase.tui.screens.dialogs import Page


class HelpScreen(Page):
    def __init__(self, screen: Screen[Any]) -> None:
        keys = Table.grid(padding=(0, 2))
        keys.add_column(style="bold", justify="right", no_wrap=True)
        for _, binding in commands_of(screen):
            words = Text(binding.tooltip or binding.description)
            keys.add_row(Text(screen.app.get_key_display(binding)), words)
        keys.add_row("f1", "Show the keys, even from a field where ? is text")
        keys.add_row("^p", "Find any command by name")
        keys.add_row("^q", "Quit")
        about = cleandoc(screen.HELP or "").split("\n\n")
        super().__init__("Help", keys, *(Text("\n" + " ".join(part.split())) for part in about))
