"""The sheet as Markdown."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap

from chase.report.handout.blocks import (
    Aloud,
    Block,
    Card,
    Chart,
    Columns,
    Grid,
    Heading,
    Lane,
    Paragraph,
)
from chase.report.markdown import literal
from chase.report.track_map import LEGEND, TrackMap

_WIDTH, _ROWS = 76, 12


def markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(_each(blocks)) + "\n"


def _each(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Heading(words, level):
                yield f"{'#' * level} {literal(words)}"
            case Paragraph(words, lead):
                yield (f"**{literal(lead)}:** " if lead else "") + literal(words)
            case Aloud(words):
                yield f"> {literal(words)}"
            case Grid(headings, rows):
                yield "\n".join((_row(headings), "|---" * len(headings) + "|", *map(_row, rows)))
            case Chart():
                yield "\n".join(("```", *_map(block), "```"))
            case Lane(route, pieces):
                yield from _each([Paragraph(route, "Route")] if route else ())
                yield "\n".join(
                    f"- {literal(title)}: {_boxes(len(marks))}" for title, marks in pieces
                )
            case Card(title, facts, within, depth):
                yield from _each((Heading(title, min(6, 3 + depth)), Paragraph(facts), *within))
            case Columns(within):
                yield from _each(within)


def _boxes(count: int) -> str:
    """Boxes in fives, to be easy to count."""
    return " ".join(wrap("☐" * max(1, count), 5))


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(map(literal, cells))} |"


def _map(chart: Chart) -> Iterator[str]:
    """The lines of the map, with the pieces' numbers under each row of track."""
    width = max(_WIDTH, 3 * len(chart.numbers))
    layout = TrackMap(dict(enumerate(chart.track.nodes)), width, _ROWS)
    for row in range(layout.rows):
        yield "".join(layout.cells.get((row, at), " ")[0] for at in range(width)).rstrip()
        labels = ""
        for node, number in chart.numbers.items():
            if (span := layout.spans.get(node)) and span[0] == row:
                middle = (span[1] + span[2]) / 2 if chart.track[node].length else span[1]
                labels = f"{labels} ".ljust(round(middle)) + str(number)
        yield labels
    used = {glyph for glyph, _ in layout.cells.values()}
    yield "  ".join(entry for entry in LEGEND.split("  ") if entry[0] in used)
