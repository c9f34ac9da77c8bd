"""All that a browser is ever sent: finished frames and styled words, as JSON."""

import json
from collections.abc import Iterator
from functools import lru_cache

from attrs import fields
from rich.color import Color
from rich.style import Style
from rich.text import Text

from chase.report.text_styles import TextStyles
from chase.tui.scene.picture import Picture
from chase.watch.board import WAITING, Board, board
from chase.watch.follower import Update

_CLASSES = TextStyles("quarry", "pursuer", "good", "bad", "faint", "accent", dark=True)
"""Each style is the name of a class in the page's style sheet, or a runner's colours."""
_DAMAGED = "The save cannot be read. This page goes on when the GM has mended it."


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def words_message(update: Update) -> str:
    """Each part of the board by name, or null with no chase; and any notice to put above it."""
    parts = None
    if update.view:
        shown = board(update.view, _CLASSES)
        parts = {field.name: _styled(getattr(shown, field.name)) for field in fields(Board)}
    notice = _DAMAGED if update.fault else "" if update.view else WAITING
    return as_json({"board": parts, "notice": notice})


def frame_message(picture: Picture) -> str:
    """Each row as runs of text, with their width in cells, two colours, and 1 for bold."""
    rows = [
        [(run.text, run.cell_length, *_look(run.style)) for run in line if run.style]
        for line in picture.lines
    ]
    return as_json({"columns": picture.camera.width, "rows": rows})


@lru_cache(maxsize=1024)
def _look(style: Style) -> tuple[int, int, int]:
    return _rgb(style.color), _rgb(style.bgcolor), int(bool(style.bold))


def _rgb(colour: Color | None) -> int:
    red, green, blue = (colour or Color.default()).get_truecolor()
    return red << 16 | green << 8 | blue


def _styled(part: object) -> list[object]:
    if isinstance(part, Text):
        return list(_runs(part))
    assert isinstance(part, tuple)
    return [_styled(each) for each in part]


def _runs(text: Text) -> Iterator[tuple[str, str]]:
    """Each stretch of a text that has one look, with its classes."""
    cuts = sorted({edge for span in text.spans for edge in (span.start, span.end)})
    for run in filter(None, text.divide(cuts)):
        styles = (run.style, *(span.style for span in run.spans))
        yield run.plain, " ".join(dict.fromkeys(filter(None, map(str, styles))))
