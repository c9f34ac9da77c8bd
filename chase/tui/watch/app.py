"""The players' screen in a terminal. It is an app of its own, whose only keys are for leaving."""

from pathlib import Path
from typing import ClassVar

from rich.console import Group
from rich.table import Table
from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from chase.play.settings import Settings
from chase.report.view import View
from chase.tui.scene.view import Scene
from chase.tui.themes import DARK, LIGHT, inks
from chase.tui.widgets.roster import RosterChips
from chase.tui.widgets.status_bar import StatusBar
from chase.watch.audience import Attendance
from chase.watch.board import WAITING, Board, board
from chase.watch.follower import Follower, Update


class Story(Widget):
    """As many of the latest entries as fit whole. The earlier ones are dimmed."""

    _entries: tuple[tuple[Text, ...], ...] = ()

    def show(self, entries: tuple[tuple[Text, ...], ...]) -> None:
        self._entries = entries
        self.refresh()

    def get_content_height(self, *_: object) -> int:
        """The choices beside it decide the height."""
        return 0

    def render(self) -> Text:
        (width, height), lines = self.size, list[Text]()
        for entry in reversed(self._entries):
            more = [line for text in entry for line in text.wrap(self.app.console, max(1, width))]
            if not lines:
                # Of an action that is too long, the end has the rolls and what came of them.
                lines = more[-height:] if self._entries[1:] else more
                continue
            if len(lines) + len(more) > height:
                break
            for line in more:
                line.stylize("dim")
            lines[:0] = more
        return Text("\n").join(lines)


class WatchApp(App[None], inherit_bindings=False):
    """Shows a chase as its players may see it, and keeps up with the save."""

    TITLE = "Chase Scene"
    CSS_PATH = ["../app.tcss", "app.tcss"]  # noqa: RUF012
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (115, "-wide")]  # noqa: RUF012
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,ctrl+q,ctrl+c", "quit")]

    def __init__(self, save: Path | None = None) -> None:
        super().__init__()
        self._follower, self._attendance = Follower(save), Attendance(save)
        self._view: View | None = None
        self.scene, self._story = Scene(), Story(classes="panel")
        self._banner, self._status = StatusBar(classes="banner"), StatusBar(id="status")
        self._prompt, self._roster = Static(id="prompt", classes="panel"), RosterChips()
        self._fault = Static(id="fault", markup=False)
        for theme in (DARK, LIGHT):
            self.register_theme(theme)
        chosen = Settings.load().theme
        self.theme = chosen if chosen in self.available_themes else DARK.name

    def compose(self) -> ComposeResult:
        yield from (self._banner, self._fault)
        yield Static(f"{WAITING}\nq leaves", id="waiting")
        yield from (self.scene, self._status, self._roster)
        yield Horizontal(self._prompt, self._story, id="panels")

    def on_mount(self) -> None:
        self._show(Update())
        self.run_worker(self._follow())

    def on_scene_finished(self) -> None:
        if self._view and not self.scene.playing:
            self.scene.show(self._view.track, focus=self._view.focus)

    async def _follow(self) -> None:
        self._attendance.report(1)
        try:
            async for update in self._follower.updates():
                self._show(update)
        except OSError as error:
            self.exit(return_code=1, message=Text(f"The saves cannot be followed: {error}"))
        finally:
            self._attendance.report(0)

    def _show(self, update: Update) -> None:
        view = self._view = update.view
        self.screen.set_class(view is None, "-waiting")
        self._fault.display = bool(update.fault)
        if update.fault:
            self._fault.update(f"{update.fault}.\nThis screen goes on when it can be read.")
        if view is None:
            self._banner.show(Text(self.TITLE, "bold"), Text())
            return
        if update.seconds:
            self.scene.play(view.motion, view.track, update.seconds)
        else:
            self.scene.show(view.track, focus=view.focus)
        words = board(view, inks(self))
        self._banner.show(Text(words.title.plain, "bold"), words.clock)
        self._status.show(words.turns, Text(words.gap.plain, "bold"))
        crowded = view.roster[2:] or any(row.effects or row.runners[1:] for row in view.roster)
        self._roster.set_class(not crowded, "-hidden")
        self._roster.show(view)
        self._prompt.border_title = Content(words.heading.plain)
        self._prompt.border_subtitle = "chance · if it fails" if words.choices else ""
        self.query_one("#panels").set_class(words.forked, "-forked")
        self._prompt.update(_prompt(words))
        self._story.show(words.story)


def _prompt(words: Board) -> Group:
    """A line for each move. At a fork, a first column names the routes."""
    forked = words.forked
    table = Table.grid(padding=(0, 1), expand=True)
    for ratio in (2, 1) if forked else (1,):
        table.add_column(ratio=ratio, no_wrap=True, min_width=8)
    for justify in ("right", "right", "left"):
        table.add_column(justify=justify, no_wrap=True)
    for route, moves in words.choices:
        for number, cells in enumerate(moves):
            table.add_row(*(["" if number else route] if forked else []), *cells)
    return Group(*([table] if words.choices else []), *words.words)
