"""A chronicle's entries as styled text, for the app's log and for the terminal."""

from collections.abc import Iterator

from rich.text import Text

from chase.report import rule_text
from chase.report.log_entries import Entry
from chase.report.text_styles import TextStyles


def passage(
    entry: Entry, inks: TextStyles, *, rules: bool = True, brief: bool = False
) -> Iterator[tuple[int, Text]]:
    """Each paragraph with its indent.

    `rules` adds the sums and the rule at work; `brief` leaves out how a base is made up.
    """
    if entry.heading:
        action = entry.heading.removeprefix(entry.who)
        who = entry.who, inks.of(entry.side)
        yield 0, Text.assemble((f"{entry.time} ", inks.faint), who, (action, "bold"))
    yield from ((0, Text(part, "italic")) for text in entry.setting for part in text.splitlines())
    yield from ((0, Text(part)) for part in entry.story.splitlines())
    yield from ((0, Text(part, "italic")) for text in entry.aloud for part in text.splitlines())
    for roll in entry.rolls:
        ink = {True: inks.good, False: inks.bad, None: inks.accent}[roll.passed]
        why = rule_text.brief(roll.sum) if brief else roll.sum
        yield 1, Text.assemble((roll.words, ink), (f"  {why}" * bool(rules and why), inks.faint))
    yield from ((0, Text(part, "bold")) for line in entry.verdicts for part in line.splitlines())
    if rules and entry.rule:
        yield 1, Text(f"§ {entry.rule}", inks.faint)
    for note in entry.notes:
        yield 1, Text(f"Note: {' '.join(note.splitlines())}", inks.accent)
