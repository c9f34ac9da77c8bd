"""The home screen: the main jobs, above a list of chases and a preview of one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, Horizontal
from textual.content import Content
from textual.screen import Screen

from chase.play import save_index
from chase.scenario import library
from chase.scenario.faults import BadFileError
from chase.tui.base_app import chase_app
from chase.tui.full_screen import FullScreen
from chase.tui.home.chase_list import ChaseList
from chase.tui.keys import quiet
from chase.tui.themes import inks
from chase.tui.widgets.buttons import KeyButton, key_button
from chase.tui.widgets.key_footer import KeyFooter
from chase.tui.widgets.status_bar import StatusBar

if TYPE_CHECKING:
    from chase.tui.home.preview import Preview

_MOST_SAVES = 50
_JOBS = {
    quiet("o", "watch_joe", "Watch Joe", "Watch Joe’s chase"): "See how it works",
    quiet("g", "quick_chase", "Run a chase", "Run a chase for your party"): "For your party, now",
    quiet("n", "plan(False)", "Plan a chase", "Plan a new chase"): "Build your own",
    quiet("s", "solo", "Play solo", "Play a night of chases with no GM"): "A night on your own",
    quiet("c", "resume", "Continue", "Go on with the last chase"): "Nothing unfinished",
}
"""The large buttons at the top, and the words under each."""
_USES = (
    quiet("r", "replay", "Watch", "Watch this chase"),
    quiet("p", "play", "Play", "Play this chase, or run it as GM"),
    quiet("w", "with_party", "With party", "Play this chase with your own party in it"),
    quiet("e", "plan(True)", "Edit", "Open this chase in the planner"),
)
"""The buttons under the preview."""


class HomeScreen(FullScreen[None]):
    CSS_PATH = "home.tcss"
    HELP = """Click a chase to look at it, and click it again to open it.
    Your own chases are listed when they are in this folder or its scenarios folder.
    Every chase that you play is saved as it goes, and is listed under Past chases.

    Chase Scene is unofficial. Its rules are by the author of the House of BTS site, Kevin Thompson
    and Stephen Inniss."""
    BINDINGS: ClassVar[list[BindingType]] = [
        *_JOBS,
        *_USES,
        Binding("y", "party", "Your party", tooltip="Paste your players’ sheets and keep them"),
        Binding("j", "calculator", "Jumps", tooltip="Work out the chance of a jump"),
        Binding("v", "play(True)", "Players’ view", tooltip="Play with the GM’s secrets hidden"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._list = ChaseList()
        self._preview: Preview | None = None
        self._jobs = {job.action: _unfocused(job) for job in _JOBS}
        self._saves: dict[Path, save_index.Listed] = {}

    def compose(self) -> ComposeResult:
        yield StatusBar(classes="banner")
        yield Grid(*self._jobs.values(), id="jobs")
        yield Horizontal(self._list, id="chases")
        yield KeyFooter()

    def on_mount(self) -> None:
        self.run_worker(self._add_preview())

    def on_screen_resume(self) -> None:
        self._saves = {save.path: save for save in save_index.listed()[:_MOST_SAVES]}
        self._list.fill(self._saves.values())
        self._label_jobs()
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "resume" or self._unfinished is not None

    def redraw(self) -> None:
        name = Text.assemble(
            ("Chase Scene", f"bold {inks(self.app).accent}"), "  Run. Roll. Don’t look back."
        )
        self.query_one(StatusBar).show(name, Text())
        if self._preview and (path := self._list.path):
            if save := self._saves.get(path):
                self._preview.show_save(save)
            else:
                self._preview.show_scenario(path, self._list.about)

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def on_option_list_option_selected(self) -> None:
        self._open(None)

    def action_watch_joe(self) -> None:
        self._open(replay=True, path=library.bundled()["joe"])

    def action_play(self, players: bool = False) -> None:
        self._open(replay=False, players=players)

    def action_with_party(self) -> None:
        from chase.tui.play_with_party import play_with_party

        if self._list.path in self._saves:
            self.notify(
                "That is a past chase. To bring your party, pick one from higher up the list."
            )
        elif path := self._list.path:
            play_with_party(self.app, path, lambda screen: self._push(screen, path))

    def action_quick_chase(self) -> None:
        from chase.tui.quick_chase import QuickChaseScreen

        self.app.push_screen(QuickChaseScreen())

    def action_replay(self) -> None:
        self._open(replay=True)

    def action_resume(self) -> None:
        if latest := self._unfinished:
            self._open(replay=False, path=latest.path)

    def action_solo(self) -> None:
        from chase.tui.solo.setup import SoloScreen

        self.app.push_screen(SoloScreen())

    def action_party(self) -> None:
        from chase.tui.party.screen import PartyScreen

        self.app.push_screen(PartyScreen())

    def action_plan(self, this_one: bool) -> None:
        from chase.tui.planner.screen import PlannerScreen

        path = self._list.path if this_one else None
        if not (save := path and self._saves.get(path)):
            self._push(lambda: PlannerScreen(path), path or Path())
        elif save.night and not save.over:
            self.notify("A solo chase keeps its secrets until it is over.")
        else:
            self._push(lambda: PlannerScreen(text=_opening_text(save.path)), save.path)

    def action_calculator(self) -> None:
        from chase.tui.screens.calculator import CalculatorScreen

        self.app.push_screen(CalculatorScreen())

    @property
    def _unfinished(self) -> save_index.Listed | None:
        return next((save for save in self._saves.values() if not save.over), None)

    def _label_jobs(self) -> None:
        """Say under each job what it is. Continue names the chase that it would open."""
        last = self._unfinished
        for job, words in _JOBS.items():
            about = last.title if last and job.action == "resume" else words
            button = self._jobs[job.action]
            button.label = Content.assemble(
                (job.key, "bold $accent"), (f" {job.description}\n", "bold"), about
            )
            button.disabled, button.tooltip = not self.check_action(job.action, ()), None

    async def _add_preview(self) -> None:
        """It needs the engine and the scene, which take too long to load before the first frame."""
        await chase_app(self.app).first_frame.wait()
        from chase.tui.home.preview import Preview

        preview = Preview([_unfocused(use) for use in _USES])
        await self.query_one("#chases").mount(preview)
        self._preview = preview
        self.redraw()

    def _open(self, replay: bool | None, path: Path | None = None, players: bool = False) -> None:
        """Watch or play the chase in a file. With `replay` None, the file decides which."""
        if (path := path or self._list.path) is None:
            return
        from chase.tui.open_chase import opened

        self._push(partial(opened, path, replay, players=players), path)

    def _push(self, screen: Callable[[], Screen[Any]], path: Path) -> None:
        """Show the screen for a file, or else its faults; after a fix, try again."""
        try:
            self.app.push_screen(screen())
        except BadFileError as error:
            from chase.tui.screens.fix_dialog import offer_fixes

            offer_fixes(self.app, error, path, partial(self._push, screen, path))


def _unfocused(binding: Binding) -> KeyButton:
    """A button that leaves the focus in the list, so that Enter always opens a chase."""
    button = key_button(binding)
    button.can_focus = False
    return button


def _opening_text(save: Path) -> str:
    """A past chase as it was set up, as the text of a scenario file."""
    from chase.play import save_file
    from chase.scenario.writing import to_toml

    return to_toml(save_file.load(save).game.events[0].scenario)
