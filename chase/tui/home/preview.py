"""A look at a chase before opening it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from attrs import evolve
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from chase.engine.referee import Referee
from chase.engine.track import Track
from chase.play.record import Event
from chase.play.redaction import track_view
from chase.play.save_index import Listed
from chase.play.visibility import gm_sight
from chase.report.formatting import length
from chase.report.text_styles import TextStyles
from chase.scenario.faults import BadFileError
from chase.scenario.model import Side
from chase.scenario.reading import load
from chase.scenario.values import printable
from chase.tui.base_app import in_metres
from chase.tui.scene.view import Scene
from chase.tui.themes import inks
from chase.tui.widgets.buttons import KeyButton
from chase.tui.widgets.minimap import Minimap
from rules.conditions import Weather
from rules.systems import SYSTEMS


class Preview(Vertical):
    """A chase's opening scene and its description, above buttons for what can be done with it."""

    def __init__(self, buttons: Sequence[KeyButton]) -> None:
        super().__init__(classes="panel")
        self._scene, self._minimap, self._words = Scene(), Minimap(), Static()
        self._buttons = buttons

    def compose(self) -> ComposeResult:
        yield from (self._scene, self._minimap)
        yield VerticalScroll(self._words, id="blurb", can_focus=False)
        yield HorizontalGroup(*self._buttons)

    def show_scenario(self, path: Path, about: str) -> None:
        """Show the chase in a file, or else the file's faults."""
        try:
            scenario = load(path)
        except BadFileError as error:
            offer = "Enter to mend it" if any(fault.fixes for fault in error.faults) else ""
            self._tell(path.name, "\n\n".join(map(str, error.faults)), offer)
            return
        track, ink, metres = Track(scenario), inks(self.app), in_metres(self.app)
        opening = Event(track=track, chase=Referee(track).start().chase)
        shown = tuple(n for n, runner in enumerate(scenario.runners) if not runner.hidden)
        view = track_view(evolve(gm_sight(opening), runners=shown or (0,)))
        self._frame(scenario.title, "Enter to watch" if scenario.replay else "Enter to play")
        self.remove_class("-bare")
        self._scene.show(evolve(view, metres=metres), focus=next(iter(view.runners)))
        self._minimap.show(view)
        lines = Text(about, "bold"), *_description(track, ink, metres)
        self._words.update(Text("\n" if about else "\n\n").join(filter(None, lines)))

    def show_save(self, save: Listed) -> None:
        words = f"{save.summary}\n\nLast played {save.when:%A %d %B %Y, %H:%M}\n{save.path}"
        self._tell(save.title, words, "Enter to watch" if save.over else "Enter to go on")

    def _tell(self, title: str, words: str, offer: str) -> None:
        self._frame(title, offer)
        self.add_class("-bare")
        self._words.update(Text(printable(words).strip()))

    def _frame(self, title: str, offer: str) -> None:
        self.border_title, self.border_subtitle = Content(printable(title)), offer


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
