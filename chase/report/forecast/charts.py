"""Charts of the odds, drawn in text so that they read the same when piped."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from chase.engine.units import SECOND, units
from chase.odds.results import Band, Forecast
from chase.report.formatting import length, stopwatch
from chase.report.text_styles import TextStyles

_EIGHTHS = " ▏▎▍▌▋▊▉"
_ROWS, _MOST_BARS = 8, 10
_SPANS = (3, 6, 15, 30, 60, 120, 300, 600)


def bar(share: float, room: int) -> str:
    """A bar that fills `share` of `room` columns, to an eighth of a column."""
    whole, part = divmod(round(share * room * 8), 8)
    return ("█" * whole + _EIGHTHS[part]).rstrip()


def grid(ink: TextStyles, *heads: str, left: int = 1) -> Table:
    """An empty table whose first `left` columns are aligned left, and the rest right."""
    table = Table(box=None, pad_edge=False, header_style=ink.faint, show_header=any(heads))
    for number, head in enumerate(heads):
        table.add_column(head, justify="left" if number < left else "right", no_wrap=number > 0)
    return table


def bars(rows: Sequence[tuple[str, float, str]], width: int, style: str) -> Table:
    """A bar chart. Each row is a label, a size, and the size in words."""
    table = grid(TextStyles(), "", "", "", left=2)
    room = max(8, min(40, width - max(len(label) for label, _, _ in rows) - 11))
    most = max(size for _, size, _ in rows) or 1
    for label, size, words in rows:
        table.add_row(Text(label), Text(bar(size / most, room).ljust(room), style), words)
    return table


def duration_chart(forecast: Forecast, width: int, ink: TextStyles) -> Iterator[RenderableType]:
    """A histogram of how long the chase lasts."""
    if not (last := forecast.over_by(0.995)):
        return
    first = forecast.over_by(0.005)
    least = (last - first) / (_MOST_BARS - 1)
    span = next((span for span in _SPANS if span >= least), 600 * ceil(least / 600))
    shares: Counter[int] = Counter()
    for seconds, chance in forecast.endings.items():
        shares[int(max(first, min(last, seconds)) // span)] += chance  # type: ignore[assignment]
    half, most = (_time(forecast.over_by(share)) for share in (0.5, 0.9))
    yield Text(f"Half of all chases are over by {half}, and nine in ten by {most}.")
    spans = [
        (f"{_time(n * span)} to {_time((n + 1) * span)}", shares[n])
        for n in range(min(shares), max(shares) + 1)
    ]
    rows = [(when, share, f"{share:.0%}" if share > 0.005 else "<1%") for when, share in spans]
    yield bars(rows, width, ink.accent)


def gap_chart(gaps: Sequence[Band], width: int, ink: TextStyles, metres: bool) -> Iterator[Text]:
    """A chart of the quarry's lead over time: the median, and the range around it."""
    if len(gaps) < 2:
        return
    step = 5 * max(1, ceil(max(gap.high for gap in gaps) / (_ROWS - 1) / 5))
    top = round(max(gap.high for gap in gaps) / step)
    labels = [length(units(row * step), metres) for row in range(top + 1)]
    margin = max(map(len, labels))
    room = max(12, min(4 * len(gaps), 64, width - margin - 2))
    columns = [gaps[column * len(gaps) // room] for column in range(room)]
    for row in range(top, -1, -1):
        marks = "".join(_mark(gap, row, step) for gap in columns).rstrip()
        yield Text.assemble((labels[row].rjust(margin) + " ┤", ink.faint), (marks, ink.good))
    start, end = _time(gaps[0].seconds), _time(gaps[-1].seconds)
    yield Text(" " * (margin + 2) + start + end.rjust(room - len(start)), ink.faint)
    yield Text(
        " " * (margin + 2) + "█ the typical gap  ░ its range in eight chases out of ten", ink.faint
    )


def _mark(gap: Band, row: int, step: int) -> str:
    low, median, high = (round(feet / step) for feet in (gap.low, gap.median, gap.high))
    return "█" if row == median else "░" if low <= row <= high else " "


def _time(seconds: float) -> str:
    return stopwatch(round(seconds * SECOND))
