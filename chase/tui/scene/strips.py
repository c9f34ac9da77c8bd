"""A canvas as Textual's lines. Cells that look alike become one segment."""

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import groupby
from typing import Any

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.app import App
from textual.strip import Strip

from chase.tui.scene.canvas import Canvas, Glyph
from chase.tui.scene.palette import EARTH, RGB, SOLID, mix, nearest_of_256, shade
from rules.conditions import Light

Cell = tuple[int, int, int, int, Light, Glyph | None]
"""The upper and lower pixel, the beam on each, the light and the glyph."""

_TOP_HEAVY = frozenset("▀▘▝▛▜")


class Colours(IntEnum):
    """What the terminal can show."""

    NONE = 0
    FEW = 256
    ALL = 1 << 24


def colours_of(app: App[Any]) -> Colours:
    """How many colours the app's terminal can show."""
    if app.no_color:
        return Colours.NONE
    few = app.console.color_system == "256" and not app.is_headless
    return Colours.FEW if few else Colours.ALL


def strips(canvas: Canvas, colours: Colours) -> list[Strip]:
    return [Strip(_segments(canvas, row, colours), canvas.width) for row in range(canvas.rows)]


def _segments(canvas: Canvas, row: int, colours: Colours) -> Iterator[Segment]:
    halves = slice(row * 2, row * 2 + 2)
    layers = (*canvas.pixels[halves], *canvas.beams[halves], canvas.lights, canvas.glyphs[row])
    text, style = "", None
    for cell, run in groupby(zip(*layers, strict=True)):
        more, its_style = _drawn(cell, colours)
        if more and its_style is not style:
            if text:
                yield Segment(text, style)
            text, style = "", its_style
        text += more * len(list(run))
    if text:
        yield Segment(text, style)


@lru_cache(maxsize=2048)
def _drawn(cell: Cell, colours: Colours) -> tuple[str, Style]:
    upper, lower, upper_beam, lower_beam, light, glyph = cell
    top, bottom = shade(upper, light, upper_beam), shade(lower, light, lower_beam)
    if glyph:
        behind = bottom if glyph.text in _TOP_HEAVY else top
        back, beam = (behind, upper_beam) if glyph.back is None else (glyph.back & RGB, 0)
        return glyph.text, _style(shade(glyph.colour, light, beam), back, glyph.bold, colours)
    if colours is Colours.NONE:
        text, colour, back = _plain(upper, lower, top, bottom)
    else:
        text, colour, back = " " if top == bottom else "▄", bottom, top
    return text, _style(colour, back, False, colours)


def _plain(upper: int, lower: int, top: int, bottom: int) -> tuple[str, int, int]:
    """A row without colour, in which the characters carry all that matters."""
    if upper & SOLID:
        return ("█", top, top) if lower & SOLID else ("▀", top, bottom)
    if lower & SOLID or (lower & EARTH and not upper & EARTH):
        return "▄", bottom, top
    return ("░", mix(top, RGB, 0.3), top) if upper & EARTH else (" ", top, top)


@lru_cache(maxsize=1024)
def _style(colour: int, back: int, bold: bool, colours: Colours) -> Style:
    if colours is Colours.FEW:
        colour, back = nearest_of_256(colour), nearest_of_256(back)
    return Style(color=_colour(colour), bgcolor=_colour(back), bold=bold)


def _colour(rgb: int) -> Color:
    return Color.from_rgb(rgb >> 16, rgb >> 8 & 255, rgb & 255)
