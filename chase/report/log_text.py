"""An entry of the log, and how it is styled for the app and for the terminal."""

from collections.abc import Iterator

from attrs import frozen
from rich.text import Text

from chase.play.badges import Badge
from chase.report import formatting
from chase.report.text_styles import TextStyles
from chase.scenario.model import Side


@frozen
class RollLine:
    """One roll in words, with how its target was worked out."""

    words: str
    passed: bool | None
    sum: str


@frozen(kw_only=True)
class Entry:
    """What one viewer is told of one event."""

    number: int
    """The event's position in the record."""
    time: str = ""
    who: str = ""
    side: Side | None = None
    badge: Badge | None = None
    action: str = ""
    story: str = ""
    setting: tuple[str, ...] = ()
    aloud: tuple[str, ...] = ()
    """The scenario's own words for places that the action enters, and for one that it stops at."""
    rolls: tuple[RollLine, ...] = ()
    results: tuple[str, ...] = ()
    """What the rolls did, and to whom."""
    change: str = ""
    """What it did to its own runner, such as `loses an action`. `results` says so too."""
    rule: str = ""
    notes: tuple[str, ...] = ()
    verdicts: tuple[str, ...] = ()

    @property
    def heading(self) -> str:
        return " · ".join(filter(None, (self.who, self.action)))

    @property
    def is_blank(self) -> bool:
        words = self.heading, self.story, self.aloud, self.results, self.verdicts, self.notes
        return not any(words)


def passage(
    entry: Entry, inks: TextStyles, *, rules: bool = True, brief: bool = False
) -> Iterator[tuple[int, Text]]:
    """Each paragraph with its indent.

    `rules` adds the sums and the rule at work; `brief` leaves out how a base is made up.
    """
    if entry.heading:
        action = entry.heading.removeprefix(entry.who)
        who = inks.named(entry.who, entry.badge, entry.side)
        yield 0, Text.assemble((f"{entry.time} ", inks.faint), who, (action, "bold"))
    yield from ((0, Text(part, "italic")) for text in entry.setting for part in text.splitlines())
    yield from ((0, Text(part)) for part in entry.story.splitlines())
    yield from ((0, Text(part, "italic")) for text in entry.aloud for part in text.splitlines())
    for roll in entry.rolls:
        ink = {True: inks.good, False: inks.bad, None: inks.accent}[roll.passed]
        why = formatting.brief(roll.sum) if brief else roll.sum
        yield 1, Text.assemble((roll.words, ink), (f"  {why}" if rules and why else "", inks.faint))
    if entry.results:
        yield 0, Text(" ".join(entry.results))
    yield from ((0, Text(part, "bold")) for line in entry.verdicts for part in line.splitlines())
    if rules and entry.rule:
        yield 1, Text(f"§ {entry.rule}", inks.faint)
    for note in entry.notes:
        yield 1, Text(f"Note: {' '.join(note.splitlines())}", inks.accent)
