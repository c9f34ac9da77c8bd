"""Everyone in the chase: a line or two of chips, or a table where there is room."""

import re
from statistics import fmean
from textwrap import wrap

from attrs import frozen
from rich.text import Text
from textual.widget import Widget

from chase.engine.state import Status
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
    name: Text
    count: str
    """For a group, how many it has; for one of a group, its number. It is never cut."""
    status: str
    effects: str
    place: str
    left: str
    odds: str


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
                Text(row.letter, f"reverse {ink.of(row.side)}"),
                Text.assemble(
                    (name, "" if seen.isdisjoint(row.runners) else "underline"),
                    style=ink.of(row.side),
                ),
                f" ×{len(row.runners)}" if row.runners[1:] else row.name.removeprefix(name),
                row.status,
                ", ".join(row.effects),
                row.place,
                row.to_go,
                chance(row.runners),
            )
            for row in view.roster
            for name in [row.name if row.runners[1:] else re.sub(r" \d+$", "", row.name)]
        ]
        if tuple(rows) != self._rows:
            self._rows = tuple(rows)
            self.refresh()


class RosterTable(Roster):
    def render(self) -> Text:
        """A line for each row, and under it another for any effects."""
        ink, lines = inks(self.app), []
        left = max((len(row.left) for row in self._rows), default=0)
        half = max(4, (self.size.width - left - 10) // 2)
        for row in self._rows:
            where = Text(row.status, "italic") if row.status else Text(row.place)
            name = _cut(row.name, half - len(row.count)) + row.count
            name, where = (_cut(cell, half, pad=True) for cell in (name, where))
            figures = f" {row.left:>{left}} {row.odds:>4}"
            lines.append(Text.assemble(row.turn, row.badge, " ", name, " ", where, figures))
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
                repeated = name_room < _ROOMS[0][0] and (row.name.plain, row.badge.plain) in named
                named.add((row.name.plain, row.badge.plain))
                chip = self._chip(row, name_room, facts_room, repeated)
                if lines[-1] and lines[-1].cell_len + chip.cell_len > self.size.width + 1:
                    lines.append(Text())
                lines[-1] += chip
            if len(lines) <= self.size.height:
                break
        return Text("\n", no_wrap=True).join(
            _cut(line, self.size.width, crop=True) for line in lines
        )

    def _chip(self, row: Row, name_room: int, facts_room: int, repeated: bool) -> Text:
        """Where room is short, a status or an effect replaces the odds."""
        status = "…" if row.status in ("coming", "unseen") and name_room < 10 else row.status
        status = f"({status})" if status and "×" in row.count else status
        odds = "" if (status or row.effects) and name_room < 8 else row.odds
        parts = Text(status), Text(row.effects, inks(self.app).accent), Text(odds)
        facts = _cut(Text(" ").join(part for part in parts if part), facts_room)
        name = row.name[4:] if row.name.plain.startswith("The ") else row.name
        name = (
            Text(row.count.strip(), name.style) if repeated else _cut(name, name_room) + row.count
        )
        words = name, facts if facts_room else Text()
        return Text.assemble(row.turn, Text(" ").join(filter(None, (row.badge, *words))), " ")


def _cut(text: Text, room: int, *, pad: bool = False, crop: bool = False) -> Text:
    text = text.copy()
    text.truncate(max(1, room), overflow="crop" if crop else "ellipsis", pad=pad)
    return text
