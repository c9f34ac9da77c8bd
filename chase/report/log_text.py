"""An entry of the log, and how it is styled for the app and for the terminal."""

from collections.abc import Collection, Iterator
from itertools import groupby

from attrs import evolve, frozen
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

    def styled(self, inks: TextStyles) -> Text:
        return Text(self.words, {True: inks.good, False: inks.bad, None: inks.accent}[self.passed])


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
    went_well: bool | None = None
    """How an action that hung on a roll came out."""
    routine: bool = False
    """Whether the story says no more than the heading does."""
    rule: str = ""
    """The rules that come up here for the first time."""
    new_sums: tuple[str, ...] = ()
    """Those of its rolls' sums that come up here for the first time."""
    notes: tuple[str, ...] = ()
    verdicts: tuple[str, ...] = ()

    @property
    def heading(self) -> str:
        return " · ".join(filter(None, (self.who, self.action)))

    @property
    def is_blank(self) -> bool:
        words = self.heading, self.story, self.aloud, self.results, self.verdicts, self.notes
        return not any(words)

    def with_sums(self, sums: Collection[str]) -> "Entry":
        """The entry with only these of its rolls' sums."""
        rolls = (roll if roll.sum in sums else evolve(roll, sum="") for roll in self.rolls)
        return evolve(self, rolls=tuple(rolls))


def passage(
    entry: Entry, inks: TextStyles, *, rules: bool = True, brief: bool = False
) -> Iterator[tuple[int, Text]]:
    """Each paragraph with its indent. Rolls that have no sum to show share a paragraph.

    `rules` adds the sums and the rule at work; `brief` leaves out how a base is made up.
    """
    if entry.heading:
        yield 0, _heading(entry, inks)
    yield from ((0, Text(part, "italic")) for text in entry.setting for part in text.splitlines())
    yield from ((0, Text(part)) for part in entry.story.splitlines())
    yield from ((0, Text(part, "italic")) for text in entry.aloud for part in text.splitlines())
    for has_sum, rolls in groupby(entry.rolls, lambda roll: rules and bool(roll.sum)):
        if not has_sum:
            yield 1, Text("  ").join(roll.styled(inks) for roll in rolls)
            continue
        for roll in rolls:
            why = formatting.brief(roll.sum) if brief else roll.sum
            yield 1, Text.assemble(roll.styled(inks), (f"  {why}", inks.faint))
    if entry.results:
        yield 0, Text(" ".join(entry.results))
    yield from ((0, Text(part, "bold")) for line in entry.verdicts for part in line.splitlines())
    if rules and entry.rule:
        yield 1, Text(f"§ {entry.rule}", inks.faint)
    for note in entry.notes:
        yield 1, Text(f"Note: {' '.join(note.splitlines())}", inks.accent)


def one_line(entry: Entry, inks: TextStyles, width: int) -> Text:
    """Who did what and how it went, or else the start of the entry's words."""
    line = _heading(entry, inks) if entry.heading else next(passage(entry, inks))[1]
    mark = {True: Text(" ✓", inks.good), False: Text(" ✗", inks.bad), None: Text()}[entry.went_well]
    line.truncate(width - len(mark), overflow="ellipsis")
    return Text.assemble(line, mark)


def _heading(entry: Entry, inks: TextStyles) -> Text:
    time = f"{entry.time} " if entry.time else ""
    who = inks.named(entry.who, entry.badge, entry.side)
    return Text.assemble((time, inks.faint), who, (entry.heading.removeprefix(entry.who), "bold"))
