"""The screen between the chases of a solo night: the results so far, and the next choice."""

from functools import partial
from typing import ClassVar

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import OptionList, Static

from chase.planning.generating.themes import themes
from chase.play.data_folder import home
from chase.play.game import Game
from chase.play.save_file import Saver, load
from chase.play.solo import night_files, seen_file
from chase.play.solo.night import Night, Passage, passages, reckon, set_off, take
from chase.report import solo_text
from chase.report.log_entries import ChaseLog
from chase.scenario.faults import BadFileError
from chase.scenario.quantities import ValidationError
from chase.tui.jobs import JobChannel
from chase.tui.screens.chase import ChaseScreen
from chase.tui.themes import inks
from chase.tui.widgets.key_footer import KeyFooter
from chase.tui.widgets.status_bar import StatusBar
from chase.worker.client import WorkerDiedError


class NightScreen(Screen[None]):
    DEFAULT_CSS = """
    NightScreen #night { width: 100; max-width: 100%; height: 1fr; padding: 1 2; }
    NightScreen { align-horizontal: center; }
    NightScreen OptionList { margin-top: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(n), f"go({n - 1})", show=False) for n in (2, 3)),
        Binding("1", "go(0)", "Choose", key_display="1-3"),
        Binding("escape,q", "dismiss", "Leave", tooltip="Leave; the night is kept"),
    ]

    def __init__(self, night: Night) -> None:
        super().__init__()
        self.night = night
        self._passages: list[Passage] = []
        self._text, self._list = Static(), OptionList(classes="plain")

    def compose(self) -> ComposeResult:
        yield StatusBar(classes="banner")
        yield VerticalScroll(self._text, self._list, id="night", can_focus=False)
        yield KeyFooter()

    def on_mount(self) -> None:
        try:
            self._themes = themes(home() / "themes")
        except BadFileError as error:
            self.notify(
                str(error), title="Your themes are left out", severity="warning", markup=False
            )
            self._themes = themes()
        self._advance()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "go" or bool(self._passages)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_go(event.option_index)

    def action_go(self, number: int) -> None:
        if self.night.over:
            self.dismiss()
        elif number < len(self._passages):
            self._save(take(self.night, self._passages[number]))
            self._advance()

    def _save(self, night: Night) -> None:
        self.night = night
        try:
            night_files.keep(night)
        except OSError as error:
            self.notify(f"The night is not saved: {error.strerror}", severity="error", markup=False)

    def _advance(self) -> None:
        """Show how the night stands, and open its chase if one is under way."""
        night, ink = self.night, inks(self.app)
        self.query_one(StatusBar).show(Text(solo_text.hour(night), "bold"), Text(night.hero.name))
        self._passages = [] if night.over or night.passage else passages(night, list(self._themes))
        lines = [
            Text(f" {n}  ", "bold")
            + solo_text.passage_line(night, way, self._themes[way.theme].title, ink)
            for n, way in enumerate(self._passages, 1)
        ]
        self._list.set_options([Text(" Leave", "bold")] if night.over else lines)
        self._list.highlighted = 0
        self.refresh_bindings()
        self._list.focus()
        if night.passage:
            self._text.update(Text("Listen…", "italic"))
            self._load_chase()
        elif night.results:
            standing = list(solo_text.standing(night, ink))
            if night.over:
                record = solo_text.record(night_files.shelf().nights, night.hero.name)
                standing.append(Text(f"\n{record}"))
            self._text.update(Group(*standing))
        else:
            self.action_go(0)

    def _load_chase(self) -> None:
        """Open the chase under way from its save, or have it generated if it has none."""
        if path := night_files.save_of(self.night):
            try:
                self._open_chase(load(path))
            except BadFileError as error:
                self._show_error(error)
        else:
            JobChannel(self).start(
                partial(set_off, self.night, self._themes),
                lambda game: self._open_chase(Saver(game)),
                on_error=self._show_error,
            )

    def _show_error(self, error: Exception) -> None:
        if not isinstance(error, BadFileError | ValidationError | WorkerDiedError):
            raise error
        self._text.update(Text(str(error)))

    def _open_chase(self, saver: Saver) -> None:
        def back(game: Game | None) -> None:
            if game and game.now.is_last:
                lines = ChaseLog(game, game.seating.side).lines_read()
                self._save(reckon(seen_file.remember(self.night, game, lines), game))
                self._advance()
            else:
                self.dismiss()

        self.app.push_screen(ChaseScreen(saver.game, saver), back)
        if not (self.night.results or saver.game.cursor):
            self.notify(solo_text.things(self.night), markup=False)
