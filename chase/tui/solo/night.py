"""The screen between the chases of a solo night: the night so far, and the next choice."""

from functools import partial
from typing import ClassVar

from attrs import evolve
from rich.console import Group
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import OptionList, Static

from chase.planning.generating.themes import themes
from chase.play.data_folder import home
from chase.play.game import Game
from chase.play.save_file import Saver, load
from chase.play.solo import night_files, seen_file
from chase.play.solo.night import CHASES, Night, Passage, passages, reckon, take
from chase.play.solo.night_chases import drafts, set_off
from chase.report import night_text, solo_text
from chase.report.log_entries import ChaseLog
from chase.scenario.faults import BadFileError
from chase.scenario.model import Scenario
from chase.scenario.quantities import ValidationError
from chase.tui.base_app import chase_app, in_metres
from chase.tui.full_screen import FullScreen
from chase.tui.jobs import JobChannel
from chase.tui.screens.chase import ChaseScreen
from chase.tui.solo.picture_widget import NightPicture
from chase.tui.themes import inks
from chase.tui.widgets.key_footer import KeyFooter
from chase.tui.widgets.status_bar import StatusBar
from chase.worker.client import WorkerDiedError


class NightScreen(FullScreen[None]):
    """It stays under each chase, and has the later ones generated while that is played."""

    DEFAULT_CSS = """
    NightScreen {
        NightPicture { height: 1fr; min-height: 0; }
        #below { height: auto; max-height: 87vh; align-horizontal: center; }
        #story, OptionList { width: 110; max-width: 100%; height: auto; padding: 0 1; }
        #story, OptionList { margin-top: 1; }
        &.-short #story { margin-top: 0; }
        &.-tall #below { padding: 1 0 2 0; }
    }
    """
    HELP = """Before each chase you pick one gain, or the better road, or rest. A thing works once.
    A psionic or a spell works once in every chase, and takes no action. In a chase, p uses a power
    and i lists everything else. Each quarter of your hit points that you lose is a wound."""
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(n), f"go({n - 1})", show=False) for n in range(2, 6)),
        Binding("1", "go(0)", "Choose", key_display="Enter"),
        Binding("escape,q", "dismiss", "Leave", tooltip="Leave; the night is kept"),
    ]

    def __init__(self, night: Night) -> None:
        super().__init__()
        self.night = night
        self._passages: list[Passage] = []
        self._picture, self._captions = NightPicture(night), Static()
        self._text, self._list = Static(id="story"), OptionList(classes="plain")
        self._drawing: int | None = None
        """The number of the chase that is being generated."""
        self._best_so_far: Scenario | None = None
        self._waiting = False
        """Whether the player has chosen, and the chase opens as soon as it is ready."""

    def compose(self) -> ComposeResult:
        yield StatusBar(classes="banner")
        yield self._picture
        yield self._captions
        yield VerticalScroll(self._text, self._list, id="below", can_focus=False)
        yield KeyFooter()

    def on_mount(self) -> None:
        self._jobs = JobChannel(self, process=chase_app(self.app).background_process)
        self._others = [it for it in night_files.shelf().nights if it.name != self.night.name]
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

    def redraw(self) -> None:
        night, ink, metres = self.night, inks(self.app), in_metres(self.app)
        self.query_one(StatusBar).show(Text(night_text.hour(night), "bold"), Text(night.hero.name))
        self._picture.show(night)
        theme = self._themes.get(night.theme(len(night.results), list(self._themes)))
        self._captions.update(night_text.captions(night, theme.title if theme else "", ink))
        lines = list(night_text.standing(night, self._others, ink, metres))
        if night.over:
            lines.append(Text(f"\n{solo_text.record([night, *self._others], night.hero.name)}"))
        elif night.passage:
            lines.append(Text("\nListen… (the chase is being built)", "italic"))
        self._text.update(Group(*lines))
        highlighted = self._list.highlighted
        self._list.set_options(
            [Text(" Leave", "bold")]
            if night.over
            else [
                _numbered(number, night_text.passage_line(night, way, ink, metres))
                for number, way in enumerate(self._passages, 1)
            ]
        )
        self._list.highlighted = highlighted

    def _save(self, night: Night) -> None:
        self.night = night
        try:
            night_files.keep(night)
        except OSError as error:
            self.notify(f"The night is not saved: {error.strerror}", severity="error", markup=False)

    def _advance(self) -> None:
        """Show how the night stands, and open its chase if one is under way."""
        night = self.night
        self._passages = [] if night.over or night.passage else passages(night, list(self._themes))
        self.redraw()
        self._list.highlighted = 0
        self.refresh_bindings()
        self._list.focus()
        if night.over:
            self._jobs.cancel()
        elif night.passage and (path := night_files.save_of(night)):
            try:
                self._open_chase(load(path))
            except BadFileError as error:
                self._show_error(error)
        else:
            self._waiting = bool(night.passage)
            self._go_on()

    def _go_on(self) -> None:
        """Open the chase that the player is waiting for, and generate the next that is missing."""
        night, number = self.night, len(self.night.results)
        if self._waiting and self._drawing == number and self._best_so_far and not night.repeatable:
            return self._keep(self._best_so_far)
        if self._waiting and number in night.drawn:
            return self._open_chase(Saver(set_off(night, night.drawn[number])))
        first = number + (night.passage is not None and not self._waiting)
        missing = next((n for n in range(first, CHASES) if n not in night.drawn), None)
        if missing != self._drawing:
            self._jobs.cancel()
            self._drawing, self._best_so_far = missing, None
            if missing is not None:
                job = partial(drafts, night, missing, self._themes)
                self._jobs.start(
                    job, self._keep, on_partial=self._improved, on_error=self._show_error
                )
        return None

    def _improved(self, draft: Scenario) -> None:
        self._best_so_far = draft
        self._go_on()

    def _keep(self, drawn: Scenario) -> None:
        assert self._drawing is not None
        self._save(evolve(self.night, drawn={**self.night.drawn, self._drawing: drawn}))
        self._best_so_far = None
        self._go_on()

    def _show_error(self, error: Exception) -> None:
        if not isinstance(error, BadFileError | ValidationError | WorkerDiedError):
            raise error
        self._drawing = None
        self._text.update(Text(str(error)))

    def _open_chase(self, saver: Saver) -> None:
        def back(game: Game | None) -> None:
            self.app.clear_notifications()
            if game and game.now.is_last:
                lines = ChaseLog(game, game.seating.side).lines_read()
                self._save(reckon(seen_file.remember(self.night, game, lines), game))
                self._advance()
            else:
                self.dismiss()

        self._waiting = False
        self.app.push_screen(ChaseScreen(saver.game, saver), back)
        self._go_on()


def _numbered(number: int, line: Table) -> Table:
    grid = Table.grid(padding=(0, 1), pad_edge=True)
    grid.add_row(Text(str(number), "bold"), line)
    return grid
