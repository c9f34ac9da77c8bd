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
↑ ↓ Choose a part. Enter edits it.
a   Add a piece, a runner or a power.
t   Tune the chase to the odds you want.
p   Play it. o makes a sheet to print.
g   Start from a generated chase.
m   See everything else that you can do.
"""


class Details(VerticalScroll, can_focus=False):
    def __init__(self) -> None:
        self._page = Static()
        super().__init__(self._page, id="details", classes="panel")
        self._shown: tuple[object, ...] = ()
        self._asked: tuple[Plan, Address, bool] | None = None

    def on_resize(self) -> None:
        if self._asked:
            plan, chosen, steps = self._asked
            self.show(plan, chosen, steps=steps)

    def show(self, plan: Plan, chosen: Address, *, steps: bool) -> None:
        self._asked = plan, chosen, steps
        width, metres = self.size.width - 1, in_metres(self.app)
        # An update lays out the whole screen, so the odds cause one only if they change the panel.
        detours = isinstance(plan.parts[chosen], Fork | Route) and plan.detours
        odds = plan.catches(chosen), plan.concerns, detours, bool(plan.arrivals)
        shown = plan, odds, chosen, steps, width, metres, self.app.theme
        if shown != self._shown:
            self._shown, first = shown, [Text(_STEPS)] if steps and not chosen else []
            page = Group(*first, *details(plan, chosen, inks(self.app), width, metres))
            self._set(title_of(plan.parts[chosen]), page)

    def show_faults(self, faults: list[Fault]) -> None:
        self._shown, self._asked = (), None
        self._set("Faults in the file", Group(*(Text(printable(f"✗ {f}")) for f in faults)))

    def _set(self, title: str, page: Group) -> None:
        self.border_title = Content(title)
        self._page.update(page)
