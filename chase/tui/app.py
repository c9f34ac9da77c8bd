"""The Textual app: themes, settings, the command palette and the keys of every screen."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, ClassVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.theme import Theme
from textual.widgets import Footer, Input

from chase.play.settings import Settings
from chase.tui.key_queue import KeyQueue, Typed
from chase.tui.keys import commands_of
from chase.tui.themes import DARK, LIGHT
from chase.worker.client import WorkerProcess


class ChaseApp(App[None]):
    TITLE = "Chase Scene"
    CSS_PATH = "app.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-medium"), (165, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        # The footer shows the first key that works, which in a text field is F1.
        Binding("question_mark,f1", "help", "Help", tooltip="Show the keys"),
        Binding("ctrl+t", "switch_theme", "Light or dark", show=False),
        Binding("ctrl+n", "switch('animate')", "Animation on or off", show=False),
        Binding("ctrl+f", "switch('metres')", "Feet or metres", show=False),
    ]
    worker_process: ClassVar = WorkerProcess(preload=["chase.play.analysis"])
    """Runs every long job. Screens reach it through a `JobChannel`."""

    def __init__(self, first: Callable[[], Screen[Any]] | None = None) -> None:
        super().__init__()
        self._first = first
        self.key_queue = KeyQueue(self, super().on_event)
        self.settings = Settings.load()
        for theme in (DARK, LIGHT):
            self.register_theme(theme)
        known = self.settings.theme in self.available_themes
        self.theme = self.settings.theme if known else DARK.name

    def on_mount(self) -> None:
        if self._first is None:
            from chase.tui.screens.home import HomeScreen

            self._first = HomeScreen
        self.push_screen(self._first(), lambda _: self.exit())
        self.theme_changed_signal.subscribe(self, self._save_theme)
        self.screen_change_signal.subscribe(self, self._hide_covered_footers)

    def on_ready(self) -> None:
        self.screen.call_after_refresh(self.worker_process.start)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, Typed) and not event.is_forwarded:
            self.key_queue.put(event)
        else:
            await super().on_event(event)

    def on_input_changed(self, event: Input.Changed) -> None:
        """A field may leave keys such as ? to the screen while empty, so the footer may change."""
        if len(event.value) <= 1:
            self.screen.refresh_bindings()

    def _hide_covered_footers(self, _: object) -> None:
        """A footer that showed behind a dialog would offer keys that do not work there."""
        for screen in self.screen_stack:
            for footer in screen.query_children(Footer):
                footer.visible = screen is self.screen

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for node, binding in commands_of(screen):
            run = partial(self.run_action, binding.action, node)
            keys = self.get_key_display(binding)
            yield SystemCommand(binding.description, f"{keys}  {binding.tooltip}".strip(), run)
        yield SystemCommand("Theme", "Choose from every theme", self.action_change_theme)

    async def action_quit(self) -> None:
        """Quit, unless a screen has a `before_quitting` method to ask about unsaved work."""
        guards = (getattr(screen, "before_quitting", None) for screen in self.screen_stack)
        next(filter(None, guards), self.exit)()

    def action_help(self) -> None:
        from chase.tui.screens.help import HelpScreen

        self.push_screen(HelpScreen(self.screen))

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

    def keep(self, **changes: object) -> None:
        """Change settings, save them and redraw every screen."""
        for name, value in changes.items():
            setattr(self.settings, name, value)
        try:
            self.settings.save()
        except OSError as error:
            words = f"The setting could not be saved: {error.strerror}"
            self.notify(words, severity="warning", markup=False)
        for screen in self.screen_stack:
            getattr(screen, "redraw", lambda: None)()

    def _save_theme(self, theme: Theme) -> None:
        if theme.name != self.settings.theme:
            self.keep(theme=theme.name)


def chase_app(app: App[Any]) -> ChaseApp:
    """A widget's `app`, typed as the `ChaseApp` that it is."""
    assert isinstance(app, ChaseApp)
    return app


def in_metres(app: App[Any]) -> bool:
    """Whether the user has chosen metres over feet."""
    return chase_app(app).settings.metres
