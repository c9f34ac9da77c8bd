"""The lines of the menu for going to any moment of a chase."""

from collections.abc import Iterator

from rich.text import Text

from chase.play.corrections import in_common
from chase.play.game import Game
from chase.play.gaps import gap
from chase.play.record import Event
from chase.report.formatting import stopwatch
from chase.report.log_entries import ChaseLog
from chase.report.status_text import lead_in_words
from chase.report.text_styles import TextStyles


def moment_lines(log: ChaseLog, ink: TextStyles) -> Iterator[tuple[int, Text]]:
    """A line for each event, with its position. Only the GM is shown undone events."""
    game = log.game
    yield 0, Text("      The start", "bold")
    ahead = range(game.cursor + 1, len(game.events)) if log.side is None else ()
    for number in (*game.story[1:], *ahead):
        if not (entry := log.entry(number)).heading:
            continue
        line = Text.assemble(
            (f"{entry.time:>5} ", ink.faint),
            (entry.who, ink.name(entry.badge, entry.side)),
            entry.heading.removeprefix(entry.who),
            (" ✗" if entry.went_well is False else "", ink.bad),
        )
        line.truncate(52, overflow="ellipsis", pad=True)
        if (found := gap(log.sight(number))) is not None:
            line.append(f" {lead_in_words(found.lead, log.metres)}", ink.faint)
        yield number, line


def set_aside_lines(game: Game) -> Iterator[tuple[list[Event], str]]:
    """Each other way that the chase went, the latest first."""
    for record in reversed(game.set_aside):
        if (shared := in_common(record, game.events)) < len(record):
            start, end = stopwatch(record[max(0, shared - 1)].time), stopwatch(record[-1].time)
            until = f"the end, at {end}" if record[-1].is_last else end
            yield record, f"Set aside: the way it went from {start} to {until}"
