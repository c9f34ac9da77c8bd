"""A canvas as Textual's lines. Cells that look alike become one segment."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from chase.tui.scene.canvas import Canvas, Glyph
from chase.tui.scene.palette import EARTH, RGB, SOLID, mix, shade
from rules.conditions import Light

Cell = tuple[int, int, int, int, Light, Glyph | None]
"""The upper and lower pixel, the beam on each, the light and the glyph."""

_TOP_HEAVY = frozenset("▀▘▝▛▜")


def strips(canvas: Canvas, *, plain: bool) -> list[Strip]:
    """`plain` is for no colour: the characters alone then carry all that matters."""
    return [Strip(_segments(canvas, row, plain), canvas.width) for row in range(canvas.rows)]


def _segments(canvas: Canvas, row: int, plain: bool) -> Iterator[Segment]:
    halves = slice(row * 2, row * 2 + 2)
    layers = (*canvas.pixels[halves], *canvas.beams[halves], canvas.lights, canvas.glyphs[row])
    text, style = "", None
    for cell, run in groupby(zip(*layers, strict=True)):
        more, its_style = _drawn(cell, plain)
        if more and its_style is not style:
            if text:
                yield Segment(text, style)
            text, style = "", its_style
        text += more * len(list(run))
    if text:
        yield Segment(text, style)


@lru_cache(maxsize=8192)
def _drawn(cell: Cell, plain: bool) -> tuple[str, Style]:
    upper, lower, upper_beam, lower_beam, light, glyph = cell
    top, bottom = shade(upper, light, upper_beam), shade(lower, light, lower_beam)
    if glyph:
        behind = bottom if glyph.text in _TOP_HEAVY else top
        back = behind if glyph.back is None else glyph.back & RGB
        return glyph.text, _style(shade(glyph.colour, light, upper_beam), back, glyph.bold)
    if plain:
        return _plain(upper, lower, top, bottom)
    return (" ", _style(top, top)) if top == bottom else ("▄", _style(bottom, top))


def _plain(upper: int, lower: int, top: int, bottom: int) -> tuple[str, Style]:
    if upper & SOLID:
        return ("█", _style(top, top)) if lower & SOLID else ("▀", _style(top, bottom))
    if lower & SOLID or (lower & EARTH and not upper & EARTH):
        return "▄", _style(bottom, top)
    return ("░", _style(mix(top, RGB, 0.3), top)) if upper & EARTH else (" ", _style(top, top))


@lru_cache(maxsize=4096)
def _style(colour: int, back: int, bold: bool = False) -> Style:
    return Style(color=_colour(colour), bgcolor=_colour(back), bold=bold)


def _colour(rgb: int) -> Color:
    return Color.from_rgb(rgb >> 16, rgb >> 8 & 255, rgb & 255)
