"""The line that says whose turn it is and who is next."""

from itertools import groupby, islice

from rich.text import Text

from chase.report.text_styles import TextStyles
from chase.report.view import View

_MOST_NAMES = 6


def turn_line(view: View, ink: TextStyles) -> Text:
    rows = {runner: row for row in view.roster for runner in row.runners}
    names = []
    for row, same in islice(groupby(view.turn_order, rows.__getitem__), _MOST_NAMES):
        first, *more = same
        name = f"{row.name} ×{len(more) + 1}" if more else view.track.runners[first].name
        names.append(Text(name, ink.name(row.badge, row.side)))
    return Text("▶ ") + Text(" › ", ink.faint).join(names) if names else Text()
