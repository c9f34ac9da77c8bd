"""The sheet as one HTML file that needs nothing else."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path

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
from chase.report.handout.drawing import map_svg

_SHORT = 12


def html(title: str, blocks: Iterable[Block]) -> str:
    style = Path(__file__).with_name("sheet.css").read_text(encoding="utf-8")
    head = (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(title)}</title>\n<style>\n{style}</style>\n</head>\n<body>",
    )
    return "\n".join((*head, *_each(blocks), "</body>\n</html>\n"))


def _each(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Heading(words, level):
                yield f"<h{level}>{escape(words)}</h{level}>"
            case Paragraph(words, lead):
                bold = f"<b>{escape(lead)}:</b> " if lead else ""
                yield f"<p>{bold}{escape(words)}</p>"
            case Aloud(words):
                yield f"<blockquote>{escape(words)}</blockquote>"
            case Grid(headings, rows):
                yield from (
                    "<table>",
                    _row("th", headings),
                    *(_row("td", r) for r in rows),
                    "</table>",
                )
            case Chart():
                yield map_svg(block)
            case Lane():
                yield from _lane(block)
            case Card(title, facts, within, depth):
                sort = "piece" if title[0].isdigit() else title.partition(":")[0].lower()
                yield f'<section class="{sort}" style="--depth: {depth}">'
                yield f"<h3>{escape(title)} <small>{escape(facts)}</small></h3>"
                yield from (*_each(within), "</section>")
            case Columns(within):
                yield from ('<div class="columns">', *_each(within), "</div>")


def _lane(lane: Lane) -> Iterator[str]:
    yield f'<div class="lane{" branch" * bool(lane.route)}">'
    if lane.route:
        yield f"<h4>{escape(lane.route)}</h4>"
    for title, marks in lane.pieces:
        boxes = "".join(f"<i>{mark}</i>" for mark in marks) or '<i class="stop"></i>'
        yield f"<div><b>{escape(title)}</b><span>{boxes}</span></div>"
    yield "</div>"


def _row(tag: str, cells: Sequence[str]) -> str:
    """One table row. Short cells are marked so that they do not wrap."""
    opening = {True: f'<{tag} class="short">', False: f"<{tag}>"}
    each = (f"{opening[len(cell) <= _SHORT]}{escape(cell)}</{tag}>" for cell in cells)
    return f"<tr>{''.join(each)}</tr>"
