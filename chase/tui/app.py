"""The Textual app: themes, settings, the command palette and the keys of every screen."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.theme import Theme

from chase.tui.base_app import BaseApp
from chase.tui.full_screen import HEIGHTS, WIDTHS
from chase.tui.key_queue import KeyQueue, Typed
from chase.tui.keys import commands_of, quiet
from chase.tui.themes import DARK, LIGHT

if TYPE_CHECKING:
    from textual.widgets import Input


class ChaseApp(BaseApp):
    TITLE = "Chase Scene"
    CSS_PATH = "app.tcss"
    HORIZONTAL_BREAKPOINTS = WIDTHS
    VERTICAL_BREAKPOINTS = HEIGHTS
    BINDINGS: ClassVar[list[BindingType]] = [
        # The footer shows the first key that works, which in a text field is F1.
        Binding("question_mark,f1", "help", "Help", tooltip="Show the keys; in a text field, F1"),
        # An editor's terminal may keep Ctrl+P, Ctrl+Q, Ctrl+F and F1. This menu has them all.
        quiet(
            "colon,f4",
            "command_palette",
            "Menu",
            "Find any command by name; also F4 or Ctrl+P",
            ":",
        ),
        Binding("ctrl+p", "command_palette", show=False, priority=True),
        quiet("ctrl+o", "share", "Share", "Show the chase on the players’ phones or a TV"),
        Binding("ctrl+t", "switch_theme", "Light or dark", show=False),
        Binding("ctrl+n", "switch('animate')", "Animation on or off", show=False),
        Binding("ctrl+f", "switch('metres')", "Feet or metres", show=False),
        Binding("ctrl+q", "quit", "Quit", show=False, priority=True),
    ]

    def __init__(self, first: Callable[[], Screen[Any]] | None = None) -> None:
        super().__init__()
        self._first = first
        self.key_queue = KeyQueue(self, super().on_event)
        for theme in (DARK, LIGHT):
            self.register_theme(theme)
        known = self.settings.theme in self.available_themes
        self.theme = self.settings.theme if known else DARK.name

    def on_mount(self) -> None:
        if self._first is None:
            from chase.tui.home.screen import HomeScreen

            self._first = HomeScreen
        screen = self._first()
        # Left to `push_screen`, a new file would have all of the CSS parsed again.
        self.stylesheet.read_all(screen.css_path)
        self.push_screen(screen, lambda _: self.exit())
        self.theme_changed_signal.subscribe(self, self._save_theme)

    def on_ready(self) -> None:
        self.screen.call_after_refresh(self._started)

    def _started(self) -> None:
        self.first_frame.set()
        self.worker_process.start()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, Typed) and not event.is_forwarded:
            self.key_queue.put(event)
        else:
            await super().on_event(event)

    def on_input_changed(self, event: "Input.Changed") -> None:
        """A field may leave keys such as ? to the screen while empty, so the footer may change."""
        if len(event.value) <= 1:
            self.screen.refresh_bindings()

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for node, binding in commands_of(screen):
            if binding.action == "command_palette":
                continue
            run = partial(self.run_action, binding.action, node)
            keys = self.get_key_display(binding)
            yield SystemCommand(binding.description, f"{keys}  {binding.tooltip}".strip(), run)
        yield SystemCommand("Theme", "Choose from every theme", self.action_change_theme)

    async def action_quit(self) -> None:
        """Quit, once every screen with a `before_quitting` method has called what it is given.

        That is where a screen asks about unsaved work. The top screen is asked first.
        """
        leave: Callable[[], object] = self.exit
        for screen in self.screen_stack:
            if ask := getattr(screen, "before_quitting", None):
                leave = partial(ask, leave)
        leave()

    def get_key_display(self, binding: Binding) -> str:
        """Name a key as a keyboard does: Ctrl+S, where Textual writes ^s."""
        shown = super().get_key_display(binding).replace("^", "ctrl+").replace("⏎", "enter")
        return (
            shown
            if len(shown) == 1
            else shown.title().replace("Pgup", "PgUp").replace("Pgdn", "PgDn")
        )

    def action_help_quit(self) -> None:
        """This answers Ctrl+C, which people press to quit."""
        self.notify("To quit, press Ctrl+Q, or press F4 and choose Quit.")

    def action_help(self) -> None:
        from chase.tui.screens.help import HelpScreen

        self.push_screen(HelpScreen(self.screen))

    def action_share(self) -> None:
        from chase.tui.screens.share_dialog import ShareDialog

        self.push_screen(ShareDialog())

    def action_switch_theme(self) -> None:
        self.theme = LIGHT.name if self.current_theme.dark else DARK.name

    def action_switch(self, setting: str) -> None:
        self.keep(**{setting: not getattr(self.settings, setting)})
        words = {
            "animate": ("Animation is off.", "Animation is on."),
            "metres": ("Distances are in feet.", "Distances are in metres."),
        }
        if setting in words:
            self.notify(words[setting][getattr(self.settings, setting)], timeout=2)

    def _save_theme(self, theme: Theme) -> None:
        if theme.name != self.settings.theme:
            self.keep(theme=theme.name)
