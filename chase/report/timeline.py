"""A chase in one line a moment, to pick a moment from."""

from collections.abc import Iterator

from rich.text import Text

from chase.play.gaps import gap
from chase.report.formatting import length
from chase.report.log_entries import ChaseLog
from chase.report.text_styles import TextStyles


def moment_lines(chronicle: ChaseLog, ink: TextStyles) -> Iterator[tuple[int, Text]]:
    """The record ahead of the present is listed too, except to players."""
    game = chronicle.game
    yield 0, Text("      The start", "bold")
    for number in range(1, len(game.events) if chronicle.side is None else game.cursor + 1):
        if not (entry := chronicle.entry(number)).heading:
            continue
        failed = any(roll.passed is False for roll in entry.rolls[-1:])
        line = Text.assemble(
            (f"{entry.time:>5} ", ink.faint),
            (entry.who, ink.of(entry.side)),
            entry.heading.removeprefix(entry.who),
            (" ✗" * failed, ink.bad),
        )
        line.truncate(52, overflow="ellipsis", pad=True)
        if (lead := gap(chronicle.sight(number))) is not None:
            line.append(f" gap {length(lead)}", ink.faint)
        yield number, line
