"""Everyone in the chase: a line or two of chips, or a table where there is room."""

from collections.abc import Mapping

from attrs import frozen
from rich.table import Table
from rich.text import Text
from textual.widget import Widget

from chase.play.redaction import map_letters
from chase.play.visibility import Sight
from chase.report.formatting import length
from chase.report.status_text import status_words
from chase.tui.base_app import in_metres
from chase.tui.themes import inks


@frozen
class Row:
    turn: str
    badge: Text
    name: Text
    status_words: str
    place: str
    left: str
    odds: str


class Roster(Widget):
    _rows: tuple[Row, ...] = ()

    def show(self, sight: Sight, order: list[int], odds: Mapping[int, str]) -> None:
        """`order` is whose turns come next."""
        ink, marks = inks(self.app), map_letters(sight)
        turns = dict(zip(order, "▶›", strict=False))
        rows = []
        for runner, badge in marks.items():
            sheet, state = sight.track.scenario.runners[runner], sight.chase.states[runner]
            seen, colour = runner in sight.runners, ink.of(sheet.side)
            known = seen and sight.shows_sheet(runner)
            hp = (
                f"{state.resources.hp} hp"
                if known and state.resources.hp is not None and state.resources.hp != sheet.hp
                else ""
            )
            row = Row(
                turns.get(runner, " "),
                Text(badge, f"reverse {colour}"),
                Text(sheet.name, colour),
                " ".join(filter(None, (status_words(sight, runner, in_metres(self.app)), hp))),
                sight.track[state.node].name if seen else "",
                length(sight.track.left(state), in_metres(self.app)) if sight.gm else "",
                odds.get(runner, ""),
            )
            rows.append(row)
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
            where = Text(row.status_words, "italic") if row.status_words else Text(row.place)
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
        """The name gives way to the plight, and the plight stands in for the odds if need be."""
        facts = (
            " ".join(filter(None, (row.status_words, row.odds)))
            if room > 22
            else row.status_words or row.odds
        )
        facts = "…" if facts in ("coming", "unseen") and room <= 22 else facts
        name = row.name[4:] if row.name.plain.startswith("The ") else row.name.copy()
        name.truncate(max(3, room - 4 - len(facts)), overflow="ellipsis")
        chip = Text.assemble(row.turn, row.badge, " ", name, " ", facts)
        chip.truncate(room, overflow="crop", pad=True)
        return chip
