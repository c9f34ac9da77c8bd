"""The Tune dialog: type a chance of escape, and pick one of the changes that give it."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, Vertical
from textual.widgets import Input, Label, OptionList, ProgressBar, Static

from chase.planning.parts import Edit
from chase.planning.tuning import MOST_SUGGESTIONS, WANTED, Tuning, tune
from chase.report.planning.tuning import suggestion_line, verdict
from chase.scenario.model import Scenario, Side
from chase.scenario.quantities import ValidationError
from chase.scenario.values import printable
from chase.tui.base_app import in_metres
from chase.tui.jobs import JobChannel
from chase.tui.screens.dialogs import Dialog
from chase.tui.themes import inks


class Tuner(Dialog[list[Edit]]):
    DEFAULT_CSS = """
    Tuner Input { width: 6; margin: 0 1; }
    Tuner #verdict { margin: 1 0; }
    Tuner OptionList { height: auto; }
    Tuner ProgressBar, Tuner Bar { width: 1fr; }
    """
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(str(n + 1), f"pick({n})", show=False) for n in range(MOST_SUGGESTIONS)
    ]

    def __init__(self, scenario: Scenario, quarry: int | None) -> None:
        super().__init__()
        self._scenario, self._quarry = scenario, quarry
        self._found: Tuning | None = None
        self._bar = ProgressBar(1, show_eta=False)
        self._verdict = Static("Type a chance and press Enter.", id="verdict", markup=False)
        self._list = OptionList(classes="plain")
        self.job = JobChannel(self, lambda share: self._bar.update(progress=share))
        self._bar.display = self._list.display = False

    def compose(self) -> ComposeResult:
        all_ = "On average the party" if len(self._scenario.on(Side.QUARRY)) > 1 else "The quarry"
        who = all_ if self._quarry is None else self._scenario.runners[self._quarry].name
        with Vertical(classes="dialog") as box:
            box.border_title = "Tune"
            box.border_subtitle = "a number applies a change · esc cancels"
            asked = Label(f"{who} should escape", markup=False), Input("70", compact=True)
            yield HorizontalGroup(*asked, Label("% of the time"))
            yield from (self._verdict, self._bar, self._list)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            wanted = WANTED.read(event.value) / 100
        except ValidationError as mend:
            self._verdict.update(printable(f"✗ {mend}"))
            return
        self._found, self._list.display, self._bar.display = None, False, True
        self._bar.update(progress=0)
        self._verdict.update("Trying small changes…")
        self.job.start(partial(tune, self._scenario, wanted, self._quarry), self._show)

    def _show(self, found: Tuning) -> None:
        self._found, self._list.display, self._bar.display = found, bool(found.suggestions), False
        self._verdict.update(verdict(found))
        lines = (
            suggestion_line(found, one, inks(self.app), in_metres(self.app))
            for one in found.suggestions
        )
        self._list.set_options(Text.assemble(f" {n}  ", line) for n, line in enumerate(lines, 1))
        if found.suggestions:
            self._list.highlighted = 0
            self._list.focus()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_pick(event.option_index)

    def action_pick(self, number: int) -> None:
        if self._found and number < len(self._found.suggestions) and self.is_active:
            self.dismiss(self._found.suggestions[number].edits)
