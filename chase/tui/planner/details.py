"""The panel that shows the selected part's figures, or the file's faults."""

from rich.console import Group
from rich.text import Text
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from chase.planning.parts import Address, title_of
from chase.report.planning.outline import Plan, details
from chase.scenario.faults import Fault
from chase.scenario.model import Fork, Route
from chase.scenario.values import printable
from chase.tui.base_app import in_metres
from chase.tui.themes import inks

_STEPS = """\
↑ ↓ choose a part, and enter edits it
a   adds a piece, a runner or a power
t   tunes the odds to what you ask
p   plays it, and o prints it
g   starts from a generated chase
m   lists everything else
"""
_COLUMN = 18


class Details(VerticalScroll, can_focus=False):
    def __init__(self) -> None:
        self._page = Static()
        super().__init__(self._page, id="details", classes="panel")
        self._shown: tuple[object, ...] = ()

    def show(self, plan: Plan, chosen: Address, *, steps: bool) -> None:
        per_row = max(2, self.size.width // _COLUMN - 1)
        metres = in_metres(self.app)
        # An update lays out the whole screen, so the odds cause one only if they change the panel.
        detours = isinstance(plan.parts[chosen], Fork | Route) and plan.detours
        odds = plan.catches(chosen), plan.concerns, detours, bool(plan.arrivals)
        shown = plan, odds, chosen, steps, per_row, metres, self.app.theme
        if shown != self._shown:
            self._shown, first = shown, [Text(_STEPS)] if steps and not chosen else []
            page = Group(*first, *details(plan, chosen, inks(self.app), per_row, metres))
            self._set(title_of(plan.parts[chosen]), page)

    def show_faults(self, faults: list[Fault]) -> None:
        self._shown = ()
        self._set("Faults in the file", Group(*(Text(printable(f"✗ {f}")) for f in faults)))

    def _set(self, title: str, page: Group) -> None:
        self.border_title = Content(title)
        self._page.update(page)
