"""The home screen: the bundled chases, the user's own files and past chases."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from attrs import evolve
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from chase.engine.referee import Referee
from chase.engine.track import Track
from chase.play import save_index
from chase.play.record import Event
from chase.play.redaction import track_view
from chase.play.visibility import gm_sight
from chase.report.formatting import length
from chase.report.text_styles import TextStyles
from chase.scenario import library
from chase.scenario.faults import BadFileError
from chase.scenario.model import Side
from chase.scenario.reading import load
from chase.scenario.values import printable
from chase.scenario.writing import to_toml
from chase.tui.base_app import in_metres
from chase.tui.keys import quiet
from chase.tui.themes import inks
from chase.tui.widgets.buttons import key_button
from chase.tui.widgets.key_footer import KeyFooter
from chase.tui.widgets.preview import Preview
from chase.tui.widgets.status_bar import StatusBar
from rules.conditions import Weather
from rules.systems import SYSTEMS

_MOST_SAVES = 50
_JOBS = (
    quiet("g", "quick_chase", "Chase now", "Make a chase for your party, and go"),
    quiet("y", "party", "Your party", "Paste your players’ sheets and keep them"),
    quiet("n", "plan(False)", "New chase", "Plan a new chase"),
    quiet("s", "solo", "Solo", "A night of generated chases"),
    quiet("j", "calculator", "Jumps", "Can I make that jump?"),
)
"""What does not depend on the highlighted chase. These are buttons, above the footer."""


class HomeScreen(Screen[None]):
    """A list of chases to open, beside a preview of the highlighted one."""

    CSS_PATH = "home.tcss"
    HELP = """Your own scenarios are listed when they are in this folder or its scenarios folder.
    Every chase that you play is saved as it goes, and is listed under Past chases.

    Chase Scene is unofficial. Its rules are by the author of the House of BTS site, Kevin Thompson
    and Stephen Inniss."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "play", "Play", tooltip="Play this chase, or run it as GM"),
        Binding("w", "with_party", "With party", tooltip="Play it with your own party in it"),
        Binding(
            "v",
            "play(True)",
            "Players’ view",
            tooltip="Play it with notes, odds and the unseen hidden",
        ),
        quiet("r", "replay", "Replay", "Watch this chase"),
        Binding("e", "plan(True)", "Edit", tooltip="Open this chase in the planner"),
        Binding("c", "resume", "Continue", tooltip="Go on with the last unfinished chase"),
        *_JOBS,
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._shelf, self._preview = OptionList(id="shelf", classes="plain panel"), Preview()
        self._saves: dict[Path, save_index.Listed] = {}

    def compose(self) -> ComposeResult:
        yield StatusBar(classes="banner")
        yield Horizontal(self._shelf, self._preview, id="shelves")
        with Horizontal(id="jobs"):
            for job in _JOBS:
                yield (button := key_button(job))
                button.can_focus = False
        yield KeyFooter()

    def on_screen_resume(self) -> None:
        was = self._path
        self._saves = {save.path: save for save in save_index.listed()[:_MOST_SAVES]}
        self._shelf.set_options(self._options())
        ids = [option.id for option in self._shelf.options]
        self._shelf.highlighted = ids.index(str(was)) if str(was) in ids else 1
        self.refresh_bindings()
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "resume" or any(not save.over for save in self._saves.values())

    def redraw(self) -> None:
        name = Text.assemble(
            ("Chase Scene", f"bold {inks(self.app).accent}"), "  Run. Roll. Don’t look back."
        )
        self.query_one(StatusBar).show(name, Text())
        if (path := self._path) is None:
            return
        try:
            if save := self._saves.get(path):
                self._preview_save(save)
            else:
                self._preview_scenario(path)
        except BadFileError as error:
            faults = printable("\n\n".join(map(str, error.faults)))
            offer = "enter mends it" if any(fault.fixes for fault in error.faults) else ""
            self._preview.tell(printable(path.name), faults, offer)

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def on_option_list_option_selected(self) -> None:
        self._open(None)

    def action_play(self, players: bool = False) -> None:
        self._open(replay=False, players=players)

    def action_with_party(self) -> None:
        from chase.tui.play_with_party import play_with_party

        if self._path in self._saves:
            self.notify("That is a past chase. Pick a scenario to play with your party.")
        elif path := self._path:
            play_with_party(self.app, path, lambda screen: self._push(screen, path))

    def action_quick_chase(self) -> None:
        from chase.tui.quick_chase import QuickChaseScreen

        self.app.push_screen(QuickChaseScreen())

    def action_replay(self) -> None:
        self._open(replay=True)

    def action_resume(self) -> None:
        if latest := save_index.unfinished():
            self._open(replay=False, path=latest.path)

    def action_solo(self) -> None:
        from chase.tui.solo.setup import SoloScreen

        self.app.push_screen(SoloScreen())

    def action_party(self) -> None:
        from chase.tui.party.screen import PartyScreen

        self.app.push_screen(PartyScreen())

    def action_plan(self, this_one: bool) -> None:
        from chase.tui.planner.screen import PlannerScreen

        path = self._path if this_one else None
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
    def _path(self) -> Path | None:
        option = self._shelf.highlighted_option
        return Path(option.id) if option and option.id else None

    def _options(self) -> Iterator[Option]:
        sections = {
            "Chases": [(library.title_of(path), path) for path in library.bundled().values()],
            "Your files": [(path.name, path) for path in library.own(Path.cwd())],
            "Past chases": [
                (f"{save.when:%d %b} {'' if save.over else '▸ '}{save.title}", save.path)
                for save in self._saves.values()
            ],
        }
        for heading, entries in sections.items():
            if entries:
                yield Option(Text(f" {heading}", "bold"), disabled=True)
            yield from (Option(Text(f"  {printable(name)}"), str(path)) for name, path in entries)

    def _preview_scenario(self, path: Path) -> None:
        scenario = load(path)
        track = Track(scenario)
        opening = Event(track=track, chase=Referee(track).start().chase)
        shown = tuple(n for n, runner in enumerate(scenario.runners) if not runner.hidden)
        offer = "enter watches · p plays" if scenario.replay else "enter plays · r watches"
        view = track_view(evolve(gm_sight(opening), runners=shown or (0,)))
        lines = _description(track, inks(self.app), in_metres(self.app))
        self._preview.show(scenario.title, view, lines, offer)

    def _preview_save(self, save: save_index.Listed) -> None:
        offer = "enter replays" if save.over else "enter goes on · r replays"
        words = f"{save.summary}\n\nLast played {save.when:%A %d %B %Y, %H:%M}\n{save.path}"
        self._preview.tell(save.title, printable(words).strip(), offer)

    def _open(self, replay: bool | None, path: Path | None = None, players: bool = False) -> None:
        """Watch or play the chase in a file. With `replay` None, the file decides which."""
        if (path := path or self._path) is None:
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


def _opening_text(save: Path) -> str:
    """A past chase as it was set up, as the text of a scenario file."""
    from chase.play import save_file

    return to_toml(save_file.load(save).game.events[0].scenario)


def _description(track: Track, ink: TextStyles, metres: bool) -> Iterator[Text]:
    """A scenario in a few lines: its text, its runners, its length and its conditions."""
    scenario = track.scenario
    if scenario.text:
        yield Text(scenario.text)
    fleeing, chasing = (
        Text(", ").join(
            Text(r.name, ink.of(side)) for r in scenario.runners if r.side is side and not r.hidden
        )
        for side in Side
    )
    yield Text.assemble(fleeing, (" chased by ", ink.faint), chasing or "something")
    facts = (
        length(max(0, track[0].left), metres),
        scenario.light.words,
        "" if scenario.weather is Weather.DRY else scenario.weather.words,
        SYSTEMS[scenario.jumps].title,
    )
    yield Text(" · ".join(filter(None, facts)), ink.faint)
