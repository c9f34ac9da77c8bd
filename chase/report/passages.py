"""A chronicle's entries as styled text, for the app's log and for the terminal."""

from collections.abc import Iterator

from attrs import frozen
from rich.text import Text

from chase.report.chronicle import Entry
from chase.scenario.model import Side


@frozen
class Inks:
    """Rich styles. None of them carries a meaning that the words do not."""

    quarry: str = "bold cyan"
    pursuer: str = "bold red"
    good: str = "green"
    bad: str = "red"
    faint: str = "dim"
    accent: str = "yellow"

    def of(self, side: Side | None) -> str:
        return {Side.QUARRY: self.quarry, Side.PURSUER: self.pursuer, None: self.accent}[side]


def passage(entry: Entry, inks: Inks, *, rules: bool = True) -> Iterator[tuple[int, Text]]:
    """Each paragraph with its indent. `rules` adds the sums and the rule at work."""
    if entry.heading:
        who, deed = (
            (entry.who, inks.of(entry.side)),
            (entry.heading.removeprefix(entry.who), "bold"),
        )
        yield 0, Text.assemble((f"{entry.time} ", inks.faint), who, deed)
    yield from ((0, Text(part)) for part in entry.story.splitlines())
    yield from ((0, Text(part, "italic")) for text in entry.aloud for part in text.splitlines())
    for roll in entry.rolls:
        ink = {True: inks.good, False: inks.bad, None: inks.accent}[roll.passed]
        why = f"  {roll.sum}" if rules and roll.sum else ""
        yield 1, Text.assemble((roll.words, ink), (why, inks.faint))
    if rules and entry.rule:
        yield 1, Text(f"§ {entry.rule}", inks.faint)
    for note in entry.notes:
        yield 1, Text(f"Note: {' '.join(note.splitlines())}", inks.accent)
    yield from ((0, Text(part, "bold")) for line in entry.verdicts for part in line.splitlines())
