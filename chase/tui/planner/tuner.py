"""The Tune dialog: type a chance of escape, and pick one of the changes that give it."""

from functools import partial
from typing import ClassVar

from attrs import evolve
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, Vertical
from textual.widgets import Input, Label, OptionList, ProgressBar, Static

from chase.planning.goal import Goal
from chase.planning.parts import Edit
from chase.planning.tuning import MOST_SUGGESTIONS, WANTED, Tuning, tune
from chase.report.planning.tuning import suggestion_rows, verdict
from chase.scenario.model import Scenario, Side
from chase.scenario.quantities import ValidationError
from chase.scenario.values import printable
from chase.tui.base_app import in_metres
from chase.tui.jobs import JobChannel
from chase.tui.screens.dialogs import Dialog
from chase.tui.themes import inks
from chase.tui.widgets.buttons import ButtonRow, KeyButton, close_button

_PROMPT = "Type a chance and press Enter."


class ChanceInput(Input):
    """The field for the chance. It leaves `a` to the dialog."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character not in ("a", "A") and super().check_consume_key(key, character)


class Tuner(Dialog[list[Edit]]):
    DEFAULT_CSS = """
    Tuner Input { width: 6; margin: 0 1; }
    Tuner #verdict { margin-top: 1; }
    Tuner OptionList, Tuner ProgressBar { margin-top: 1; }
    Tuner OptionList { height: auto; }
    Tuner ProgressBar, Tuner Bar { width: 1fr; }
    """
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(n + 1), f"pick({n})", show=False) for n in range(MOST_SUGGESTIONS)),
        Binding("a", "next_aim", show=False, priority=True),
    ]

    def __init__(self, scenario: Scenario, quarry: int | None) -> None:
        super().__init__()
        self._scenario, self._aims = scenario, _aims(scenario, quarry)
        self._question = Label(next(iter(self._aims)), markup=False)
        self._found: Tuning | None = None
        self._bar = ProgressBar(1, show_eta=False)
        self._verdict = Static(_PROMPT, id="verdict", markup=False)
        self._list = OptionList(classes="plain")
        self.job = JobChannel(self, lambda share: self._bar.update(progress=share))
        self._search = KeyButton("Enter", "Find changes", "search")
        self._apply = KeyButton("Enter", "Make this change", "apply")
        self._bar.display = self._list.display = self._apply.display = False

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = "Tune"
            asked = self._question, ChanceInput("70", compact=True)
            yield HorizontalGroup(*asked, Label("% of the time"))
            yield from (self._verdict, self._bar, self._list)
            with ButtonRow():
                if len(self._aims) > 1:
                    yield KeyButton("a", "Change the aim", "next_aim")
                yield from (self._search, self._apply, close_button())

    def on_input_submitted(self) -> None:
        self.action_search()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        """The first button does what Enter would: it searches, or applies the chosen change."""
        if not isinstance(event.widget, KeyButton):
            self._apply.display = event.widget is self._list
            self._search.display = not self._apply.display

    def action_search(self) -> None:
        try:
            wanted = WANTED.read(self.query_one(Input).value) / 100
        except ValidationError as mend:
            self._verdict.update(printable(f"✗ {mend}"))
            return
        self._found, self._list.display, self._bar.display = None, False, True
        self.query_one(Input).focus()
        self._bar.update(progress=0)
        self._verdict.update("Trying small changes…")
        goal = evolve(next(iter(self._aims.values())), wanted=wanted)
        self.job.start(partial(tune, self._scenario, goal), self._show)

    def action_next_aim(self) -> None:
        if len(self._aims) > 1:
            first = next(iter(self._aims))
            self._aims[first] = self._aims.pop(first)
            self.job.cancel()
            self._found, self._list.display, self._bar.display = None, False, False
            self._question.update(next(iter(self._aims)))
            self._verdict.update(_PROMPT)
            self.query_one(Input).focus()

    def _show(self, found: Tuning) -> None:
        self._found, self._list.display, self._bar.display = found, bool(found.suggestions), False
        self._verdict.update(verdict(found))
        self._list.set_options(suggestion_rows(found, inks(self.app), in_metres(self.app)))
        if found.suggestions:
            self._list.highlighted = 0
            self._list.focus()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_pick(event.option_index)

    def action_apply(self) -> None:
        self._list.action_select()

    def action_pick(self, number: int) -> None:
        if self._found and number < len(self._found.suggestions) and self.is_active:
            self.dismiss(self._found.suggestions[number].edits)


def _aims(scenario: Scenario, chosen: int | None) -> dict[str, Goal]:
    """What can be aimed at, by the words that ask for it. The first is the one in use."""
    own = (
        {}
        if chosen is None
        else {f"{scenario.runners[chosen].name} should escape": Goal(0, chosen)}
    )
    if len(scenario.on(Side.QUARRY)) == 1:
        return own or {"The quarry should escape": Goal(0)}
    return own | {
        "Each of the party should escape": Goal(0),
        "Everyone should get away": Goal(0, everyone=True),
    }
