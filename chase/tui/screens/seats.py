"""Who decides for each runner, and who rolls its dice."""

from typing import ClassVar

from attrs import evolve
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import DataTable, Static

from chase.controller import Controller, Reason
from chase.tui.screens.dialogs import Dialog
from chase.tui.widgets.buttons import ButtonRow, KeyButton, close_button

_COLUMNS = ("deciding", "rolling")


class SeatsDialog(Dialog[None]):
    DEFAULT_CSS = """
    SeatsDialog DataTable { height: auto; max-height: 70vh; background: transparent; }
    SeatsDialog Static { margin-top: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "switch"),
        Binding("r", "real_dice"),
        Binding("c", "contact"),
        Binding("d,q", "close"),
    ]

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller, self._game = controller, controller.game
        known = controller.log.sight(self._game.cursor).known
        self._sheets = [self._game.scenario.runners[n] for n in sorted(known)]
        self._table: DataTable[Text | str] = DataTable()

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = "Who decides, and who rolls"
            yield self._table
            yield Static(markup=False)
            yield ButtonRow(
                KeyButton("Space", "Change", "switch"),
                KeyButton("r", "Real dice", "real_dice"),
                KeyButton("c", "Catches", "contact"),
                close_button("Done"),
            )

    def on_mount(self) -> None:
        self._table.add_columns("Decided by", "Rolled by")
        self._fill()

    def on_data_table_cell_selected(self) -> None:
        self.action_switch()

    def action_switch(self) -> None:
        row, column = self._table.cursor_coordinate
        names = getattr(self._game.seating, _COLUMNS[column]) ^ {self._sheets[row].name}
        self._seat(**{_COLUMNS[column]: names})

    def action_real_dice(self) -> None:
        """Cycle through real dice for nobody, for the runners that people play, and for all."""
        seating = self._game.seating
        everyone = frozenset(sheet.name for sheet in self._game.scenario.runners)
        if not seating.rolling:
            self._seat(rolling=seating.deciding or everyone)
        else:
            self._seat(rolling=frozenset() if seating.rolling >= everyone else everyone)

    def action_contact(self) -> None:
        self._seat(pause_at_contact=not self._game.seating.pause_at_contact)

    def _seat(self, **changes: object) -> None:
        with self._controller.changing(Reason.SEATING) as game:
            game.seating = evolve(game.seating, **changes)  # type: ignore[arg-type]
        self._fill()

    def _fill(self) -> None:
        seating, table = self._game.seating, self._table
        cursor = table.cursor_coordinate
        table.clear()
        for sheet in self._sheets:
            decides = "● a person" if sheet.name in seating.deciding else f"○ {sheet.style} style"
            rolls = "● real dice" if sheet.name in seating.rolling else "○ the app"
            table.add_row(f"{decides:<17}", f"{rolls:<12}", label=Text(sheet.name[:30]))
        table.cursor_coordinate = cursor
        contact = "play stops for the GM" if seating.pause_at_contact else "it makes the catch"
        words = (
            "r gives real dice to the players, then to everyone, then to no one.\n"
            f"When a pursuer reaches someone, {contact} (c)."
        )
        self.query_one(Static).update(words)
