"""Each jump system's chance against the size of the obstacle, one band of bars to a system."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from math import ceil
from operator import itemgetter

from textual.content import Content
from textual.widget import Widget

from chase.report.jumps.curves import Curves, curves
from chase.report.jumps.question import Question
from chase.report.jumps.words import feet
from rules.figures import figure
from rules.systems import SYSTEMS

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_SURE, _ROLL, _ASKED, _FAINT = "$success", "$accent", "$foreground", "$secondary"
_TALLEST, _TITLE_AND_AXIS = 4, 2


class JumpChart(Widget):
    DEFAULT_CSS = "JumpChart { height: 1fr; text-wrap: nowrap; text-overflow: clip; }"

    _question: Question | None = None

    def show(self, question: Question) -> None:
        self._question = question
        self.refresh()

    def render(self) -> Content:
        if self._question is None:
            return Content()
        found = curves(self._question, max(4, self.size.width - 2))
        room, spare = divmod(self.size.height - _TITLE_AND_AXIS, len(found.chances))
        lines = [_title(found)]
        for name, chances in found.chances.items():
            lines += [Content(SYSTEMS[name].title)]
            lines += _band(found, chances, max(1, min(_TALLEST, room + spare - 1)))
            spare = 0  # The character's own system, which is first, gets the odd rows.
        return Content("\n").join([*lines, _axis(found)])


def _title(found: Curves) -> Content:
    key = ("  █", _SURE), (" sure", _FAINT), ("  ▄", _ROLL), (" a roll", _FAINT)
    return Content.assemble((found.title, "bold"), *key)


def _band(found: Curves, chances: list[Fraction], rows: int) -> Iterator[Content]:
    """Bars as tall as the chance. Only a sure thing fills the band, and any chance shows."""
    full, asked = 8 * rows, _column(found, found.asked) if found.asked else None
    heights = [full if it == 1 else min(full - 1, ceil(it * full)) for it in chances]
    for floor in range(full - 8, -1, -8):
        cells = []
        for column, height in enumerate(heights):
            glyph, style = _EIGHTHS[max(0, min(8, height - floor))], _ROLL
            if column == asked:
                glyph, style = glyph.strip() or "│", _ASKED
            elif height == full:
                style = _SURE
            elif not (height or floor):
                glyph, style = "▁", "$secondary 30%"
            cells.append((glyph, style))
        runs = groupby(cells, key=itemgetter(1))
        yield Content.assemble(*(("".join(it for it, _ in run), style) for style, run in runs))


def _axis(found: Curves) -> Content:
    """The scale in feet, with a mark at the jump that was asked about."""
    span, width = found.feet[-1], len(found.feet)
    labels = {span * quarter / 4: (figure(span * quarter / 4), _FAINT) for quarter in range(4)}
    labels[span] = feet(span), _FAINT
    placed = {min(_column(found, at), width - len(it[0])): it for at, it in labels.items()}
    if found.asked:
        here, words = _column(found, found.asked), feet(found.asked)
        fits = here + len(words) + 2 <= width
        mark, start = (f"▲ {words}", here) if fits else (f"{words} ▲", here - len(words) - 1)
        placed = {
            at: it for at, it in placed.items() if at + len(it[0]) < start or at > start + len(mark)
        } | {start: (mark, "bold")}
    line = Content()
    for at, label in sorted(placed.items()):
        line = Content.assemble(line, " " * (at - line.cell_length), label)
    return line


def _column(found: Curves, size: Fraction | int) -> int:
    return round(size / found.feet[-1] * (len(found.feet) - 1))
