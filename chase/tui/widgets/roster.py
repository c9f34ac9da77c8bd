"""Everyone in the chase: a line or two of chips, or a table where there is room."""

from attrs import frozen
from rich.table import Table
from rich.text import Text
from textual.widget import Widget

from chase.report.view import View
from chase.tui.themes import inks


@frozen
class Row:
    """A runner's cells, styled."""

    turn: str
    badge: Text
    name: Text
    status: str
    place: str
    left: str
    odds: str


class Roster(Widget):
    _rows: tuple[Row, ...] = ()

    def show(self, view: View) -> None:
        ink, odds = inks(self.app), view.odds
        turns = dict(zip(view.turn_order, "▶›", strict=False))
        rows = [
            Row(
                turns.get(row.runner, " "),
                Text(row.letter, f"reverse {ink.of(row.side)}"),
                Text(row.name, ink.of(row.side)),
                row.status,
                row.place,
                row.to_go,
                odds.words(odds.each[row.runner]) if row.runner in odds.each else "",
            )
            for row in view.roster
        ]
        if tuple(rows) != self._rows:
            self._rows = tuple(rows)
            self.refresh()


class RosterTable(Roster):
    def render(self) -> Table:
        table = Table.grid(padding=(0, 1), expand=True)
        for ratio, justify in (
            (None, "left"),
            (4, "left"),
            (4, "left"),
            (None, "right"),
            (None, "right"),
        ):
            table.add_column(ratio=ratio, justify=justify, no_wrap=True)  # type: ignore[arg-type]
        for row in self._rows:
            where = Text(row.status, "italic") if row.status else Text(row.place)
            table.add_row(Text(row.turn) + row.badge, row.name, where, row.left, row.odds)
        return table


class RosterChips(Roster):
    def render(self) -> Text:
        across = max(1, -(-len(self._rows) // max(1, self.size.height)))
        room = max(4, self.size.width // across)
        chips = [self._chip(row, room) for row in self._rows]
        lines = (Text().join(chips[at : at + across]) for at in range(0, len(chips), across))
        return Text("\n", no_wrap=True).join(lines)

    @staticmethod
    def _chip(row: Row, room: int) -> Text:
        """Where room is short, the name is cut first, and a status replaces the odds."""
        facts = (
            " ".join(filter(None, (row.status, row.odds))) if room > 22 else row.status or row.odds
        )
        facts = "…" if facts in ("coming", "unseen") and room <= 22 else facts
        name = row.name[4:] if row.name.plain.startswith("The ") else row.name.copy()
        name.truncate(max(3, room - 4 - len(facts)), overflow="ellipsis")
        chip = Text.assemble(row.turn, row.badge, " ", name, " ", facts)
        chip.truncate(room, overflow="crop", pad=True)
        return chip
