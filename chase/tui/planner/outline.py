"""The chase as a list: its runners, then its pieces and routes."""

from rich.text import Text
from textual import events
from textual.widgets import OptionList

from chase.planning.parts import Address
from chase.report.planning.outline import Plan, outline_row
from chase.tui.base_app import in_metres
from chase.tui.themes import inks


class Outline(OptionList):
    """The list of parts. One click chooses a part, and a second opens its form."""

    def __init__(self) -> None:
        super().__init__(id="outline", classes="plain")
        self._plan: Plan | None = None
        self._rows: list[Text] = []

    @property
    def chosen(self) -> Address:
        return list(self._plan.parts)[self.highlighted or 0] if self._plan else ()

    def show(self, plan: Plan, chosen: Address) -> None:
        """List the plan's parts. If `chosen` is gone, the part now in its row is chosen."""
        self._plan, addresses, was = plan, list(plan.parts), self.highlighted or 0
        rows = [
            self._row(*outline_row(plan, address, inks(self.app), in_metres(self.app)))
            for address in addresses
        ]
        self._list(rows)
        self.highlighted = (
            addresses.index(chosen) if chosen in plan.parts else min(was, len(rows) - 1)
        )

    def _list(self, rows: list[Text]) -> None:
        if len(rows) != len(self._rows):
            scrolled = self.scroll_y
            self.set_options(rows)
            self.scroll_y = scrolled
        else:
            for number in (n for n, row in enumerate(rows) if row != self._rows[n]):
                self.replace_option_prompt_at_index(number, rows[number])
        self._rows = rows

    def _row(self, left: Text, right: Text) -> Text:
        left.truncate(max(1, self.size.width - right.cell_len - 4), overflow="ellipsis", pad=True)
        return Text.assemble(" ", left, " ", right)

    def on_resize(self) -> None:
        if self._plan:
            self.show(self._plan, self.chosen)

    def on_click(self, event: events.Click) -> None:
        clicked = event.style.meta.get("option")
        if clicked is not None and clicked != self.highlighted:
            event.prevent_default()
            self.highlighted = clicked
