"""Everyone in the chase: a line or two of chips, or a table where there is room."""

from statistics import fmean
from textwrap import wrap

from attrs import frozen
from rich.cells import cell_len
from rich.text import Text
from textual.widget import Widget

from chase.engine.state import Status
from chase.report.text_styles import token
from chase.report.view import View
from chase.tui.themes import inks

_ROOMS = (
    (30, 80),
    (14, 80),
    (10, 80),
    (8, 80),
    (6, 80),
    (4, 40),
    (4, 24),
    (4, 14),
    (4, 8),
    (4, 4),
    (4, 0),
)
"""The columns that a chip may have for its name and for its facts, from the most to the least."""


@frozen
class Row:
    """A runner's cells, styled."""

    turn: str
    badge: Text
    name: str
    short_name: str
    style: str
    status: str
    effects: str
    place: str
    left: str
    odds: str

    def name_in(self, room: int) -> Text:
        """The name, or else the short name, cut if it must be. The token keeps any number."""
        name = self.name if cell_len(self.name) <= room else self.short_name
        return _cut(Text(name, self.style), room)


class Roster(Widget):
    _rows: tuple[Row, ...] = ()

    def show(self, view: View) -> None:
        ink, odds = inks(self.app), view.odds
        turns = list(zip(view.turn_order, "▶›", strict=False))
        seen = view.audience.runners if view.audience else frozenset()

        def chance(runners: tuple[int, ...]) -> str:
            known = [odds.each[runner] for runner in runners if runner in odds.each]
            shown = view.track.runners.get(runners[0])
            settled = shown and shown.state.status in (Status.CAUGHT, Status.ESCAPED)
            return odds.words(fmean(known)) if known and not settled else ""

        rows = [
            Row(
                next((mark for runner, mark in turns if runner in row.runners), " "),
                token(row.badge),
                row.name,
                row.badge.short_name.removesuffix(f" {row.badge.number}"),
                ink.name(row.badge, row.side)
                + ("" if seen.isdisjoint(row.runners) else " underline"),
                row.status,
                ", ".join(row.effects),
                row.place,
                row.to_go,
                chance(row.runners),
            )
            for row in view.roster
        ]
        if tuple(rows) != self._rows:
            self._rows = tuple(rows)
            self.refresh()


class RosterTable(Roster):
    def render(self) -> Text:
        """A line for each row, and under it another for any effects."""
        ink, lines = inks(self.app), []
        left = max((len(row.left) for row in self._rows), default=0)
        tokens = max((row.badge.cell_len for row in self._rows), default=0)
        half = max(4, (self.size.width - left - tokens - 9) // 2)
        for row in self._rows:
            where = Text(row.status, "italic") if row.status else Text(row.place)
            name, where = (_cut(cell, half, pad=True) for cell in (row.name_in(half), where))
            gap = " " * (1 + tokens - row.badge.cell_len)
            figures = f" {row.left:>{left}} {row.odds:>4}"
            lines.append(Text.assemble(row.turn, row.badge, gap, name, " ", where, figures))
            for line in wrap(row.effects, max(4, self.size.width - 3)):
                lines.append(Text(f"   {line}", ink.accent))
        return Text("\n", no_wrap=True).join(lines)


class RosterChips(Roster):
    def render(self) -> Text:
        """The chips, cut no more than they must be to fit: names first, and effects last."""
        for name_room, facts_room in _ROOMS:
            lines, named = [Text()], set()
            for row in self._rows:
                # Where room is short, a group that has split up is named only once.
                repeated = name_room < _ROOMS[0][0] and row.short_name in named
                named.add(row.short_name)
                chip = self._chip(row, name_room, facts_room, repeated)
                if lines[-1] and lines[-1].cell_len + chip.cell_len > self.size.width + 1:
                    lines.append(Text())
                    if len(lines) > self.size.height and facts_room:
                        break
                lines[-1].append_text(chip)
            if len(lines) <= self.size.height:
                break
        return Text("\n", no_wrap=True).join(
            _cut(line, self.size.width, crop=True) for line in lines
        )

    def _chip(self, row: Row, name_room: int, facts_room: int, repeated: bool) -> Text:
        """Where room is short, a status or an effect replaces the odds."""
        status = "…" if row.status in ("coming", "unseen") and name_room < 10 else row.status
        status = f"({status})" if status and "×" in row.badge.plain else status
        odds = "" if (status or row.effects) and name_room < 8 else row.odds
        facts = Text()
        for words, style in ((status, ""), (row.effects, inks(self.app).accent), (odds, "")):
            if words and facts_room:
                facts.append(" " if facts else "").append(words, style)
        chip = Text(row.turn).append_text(row.badge).append(" ")
        for part in filter(None, (None if repeated else row.name_in(name_room), facts)):
            chip.append_text(_cut(part, facts_room) if part is facts else part).append(" ")
        return chip


def _cut(text: Text, room: int, *, pad: bool = False, crop: bool = False) -> Text:
    if not pad and text.cell_len <= room:
        return text
    text = text.copy()
    text.truncate(max(1, room), overflow="crop" if crop else "ellipsis", pad=pad)
    return text
