"""Rewriting tables and columns as lines of `label: value`."""

import re
from collections.abc import Iterator
from itertools import groupby

from chase.scenario.stat_blocks.labels import letters, meaning

Row = list[str]
_CAPTION = re.compile(
    r"(attribute|abilit|stat|score|value|bonus|mod|adj|note|current|max|base|total|skill|percent"
    r"|rating|field|trait)(y|ies|s|es|istic|istics|ifiers?|ustments?|imum|age)?|"
)


def without_tables(text: str) -> str:
    """Each cell on a line with its label. A table of several characters gives each a paragraph."""
    rows = list(_rows(text))
    for number, row in enumerate(rows[:-1]):
        # Labels over their values may be parted by single spaces.
        labels, values = " ".join(row).split(), " ".join(rows[number + 1]).split()
        if len(labels) == len(values) > 2 and all(map(meaning, labels)) and _has_digit(values[-1]):
            rows[number : number + 2] = labels, values
    lines: list[str] = []
    for is_table, group in groupby(rows, lambda row: len(row) > 1):
        run = list(group)
        lines += _table(run) if is_table else map("".join, run)
    return "\n".join(lines)


def _rows(text: str) -> Iterator[Row]:
    """The cells of each line. Commas part cells only under a row of labels, as in a CSV file."""
    width = 0
    for line in text.split("\n"):
        cells = [cell.strip(' "') for cell in line.split(",")]
        if len(cells) != width:
            width = len(cells) if cells[2:] and not _has_digit(line) and _is_header(cells) else 0
        yield cells if width else _cells(line)


def _cells(line: str) -> Row:
    line = line.strip()
    cells = line.strip("|").split("|") if "|" in line else re.split(r" {2,}", line)
    return [" ".join(cell.split()) for cell in cells]


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _is_caption(cell: str) -> bool:
    return not _has_digit(cell) and bool(_CAPTION.fullmatch(letters(cell)))


def _is_header(row: Row) -> bool:
    known = [cell for cell in row if meaning(cell)]
    return len(known) > max(1, len(row) / 2) and not all(map(_is_caption, row))


def _table(rows: list[Row]) -> Iterator[str]:
    if names := _names_over_columns(rows):
        for column, name in enumerate(names, -len(names)):
            yield f"\nName: {name}"
            yield from (_line(row[0], row[max(column, 1 - len(row))]) for row in rows[1:])
        return
    header: Row = []
    for row in _with_totals_only(rows):
        if _is_header(row):
            header = row
        elif len(row) == len(header) and not any(map(meaning, row)):
            if not meaning(header[0]) and not _has_digit(row[0]):
                yield f"\nName: {row[0]}"
                yield from map(_line, header[1:], row[1:])
            else:
                yield from map(_line, header, row)
        elif not all(map(_is_caption, row)):
            yield from _pairs(row)


def _with_totals_only(rows: list[Row]) -> Iterator[Row]:
    """Beside a column of totals, the other columns only show how each total was reached."""
    captions: Row = []
    for row in rows:
        if list(map(letters, row[1:])).count("total") == 1:
            captions = list(map(letters, row))
        yield [row[0], row[captions.index("total", 1)]] if len(row) == len(captions) else row


def _names_over_columns(rows: list[Row]) -> Row:
    """The names in a listing that has labels down the side and a column for each creature."""
    top, *body = rows
    if len(body) < 2 or sum(bool(meaning(row[0])) for row in body) <= len(body) / 2:
        return []
    width = max(map(len, body)) - 1
    names = top[-width:]
    unlike_names = any(_is_caption(name) or meaning(name) or _has_digit(name) for name in names)
    return [] if unlike_names or width < 2 or len(names) < width else names


def _line(label: str, value: str) -> str:
    return f"{label.rstrip(': ')}: {value}"


def _pairs(row: Row) -> Iterator[str]:
    """A row in which each label has its value beside it."""
    cells = [cell for cell in row if cell]
    while cells:
        cell = cells.pop(0)
        labels = meaning(cell) or cell.endswith(":")
        if cells and (labels or (not _has_digit(cell) and re.match(r"[-+]?\d", cells[0]))):
            yield _line(cell, cells.pop(0))
        else:
            yield cell
