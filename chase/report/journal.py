"""The story of a chase as Markdown, with a compact line for each action's rolls."""

from collections.abc import Iterator

from chase.report.ending import ending
from chase.report.log_entries import ChaseLog
from chase.report.log_text import Entry
from chase.report.markdown import literal
from chase.report.recap import turning_points


def journal(log: ChaseLog) -> str:
    return "\n\n".join(_paragraphs(log)) + "\n"


def _paragraphs(log: ChaseLog) -> Iterator[str]:
    yield f"# {literal(log.game.scenario.title)}"
    if points := turning_points(log):
        yield from ("## In short", points, "## The start")
    period = ""
    for entry in log.entries():
        if entry.number and (now := _period(log.clock(entry.number))) != period:
            yield f"## {(period := now)}"
        yield from _told(entry)
    if not log.game.now.is_last:
        yield "*The chase goes on.*"
        return
    end = ending(log)
    yield f"## {literal(end.headline)}"
    yield from map(literal, (*end.fates, end.summary))


def _period(clock: str) -> str:
    """The heading for a stretch of the chase's time, such as `Melee 2` or `Round 1`."""
    return " ".join(clock.replace(",", "").split()[:2])


def _quoted(texts: tuple[str, ...]) -> Iterator[str]:
    return (f"> {literal(part)}" for text in texts for part in text.splitlines())


def _told(entry: Entry) -> Iterator[str]:
    yield from _quoted(entry.setting)
    story = "\n\n".join(map(literal, entry.story.splitlines()))
    if entry.heading:
        story = f"**{literal(entry.heading)}.** {story}".rstrip()
    rolls = literal(" · ".join(roll.words for roll in entry.rolls))
    # Between spaces, neither sign can be part of a tag.
    rolls = rolls.replace(" &gt; ", " > ").replace(" &lt; ", " < ")
    lines = story, rolls and f"*{rolls}*", literal(" ".join(entry.results))
    if any(lines):
        yield "\\\n".join(filter(None, lines))
    yield from _quoted(entry.aloud)
    yield from (f"*Note: {literal(' '.join(note.splitlines()))}*" for note in entry.notes)
    yield from (f"**{literal(part)}**" for line in entry.verdicts for part in line.splitlines())
