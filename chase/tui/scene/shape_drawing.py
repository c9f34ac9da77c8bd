"""Drawing things from their shapes in feet, at whatever scale the picture has.

A drawing is shapes between semicolons or on lines of their own: `box 0 0 2 3 8a5a3c` is a shape,
two corners and a colour. A `*` after the colour makes it glow.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from math import sqrt

from chase.tui.scene.canvas import Canvas
from chase.tui.scene.palette import GLOW, scatter

Block = tuple[int, int, int, int, int]
"""Left, top, right and bottom in pixels from a thing's foot, and the colour."""

_PROFILES: dict[str, Callable[[float], tuple[float, float]]] = {
    "oval": lambda down: (0.5 - sqrt(down - down**2), 0.5 + sqrt(down - down**2)),
    "dome": lambda down: (0.5 - sqrt(2 * down - down**2) / 2, 0.5 + sqrt(2 * down - down**2) / 2),
    "peak": lambda down: (0.5 - down / 2, 0.5 + down / 2),
    "ramp": lambda down: (1 - down, 1),
    "slope": lambda down: (0, down),
}
_LIT_WINDOWS = (0xE8B45A | GLOW, 0x9C7A48 | GLOW)


def draw(
    canvas: Canvas,
    drawing: str,
    foot: tuple[int, int],
    scale: float,
    *,
    flags: int = 0,
    lit: int = 0,
    within: range | None = None,
) -> None:
    """Paint a drawing. `lit` is 0 by day, and otherwise picks which windows are lit."""
    x, y = foot
    least, most = (0, canvas.width) if within is None else (within.start, within.stop)
    for left, top, right, bottom, colour in _blocks(drawing, round(scale * 12) / 12, lit):
        canvas.fill(max(least, x + left), y + top, min(most, x + right), y + bottom, colour | flags)


@cache
def _shapes(drawing: str) -> list[tuple[str, list[float], int]]:
    lines = [line.split() for line in drawing.replace(";", "\n").splitlines() if line.strip()]
    return [
        (shape, [float(n) for n in corners], int(colour[:6], 16) | GLOW * colour.endswith("*"))
        for shape, *corners, colour in lines
    ]


@lru_cache(maxsize=512)
def _blocks(drawing: str, scale: float, lit: int) -> list[Block]:
    blocks: list[Block] = []
    for shape, corners, colour in _shapes(drawing):
        left, low, right, high = (round(feet * scale) for feet in corners)
        block = (left, -max(high, low + 1), max(right, left + 1), -low, colour)
        if shape == "panes":
            blocks += _panes(block, scale, lit)
        else:
            blocks += [block] if shape == "box" else _sliced(block, _PROFILES[shape])
    return blocks


def _sliced(block: Block, profile: Callable[[float], tuple[float, float]]) -> list[Block]:
    left, top, right, bottom, colour = block
    slices = []
    for y in range(top, bottom):
        start, end = (
            left + round(n * (right - left)) for n in profile((y - top + 0.5) / (bottom - top))
        )
        slices.append((start, y, max(end, start + 1), y + 1, colour))
    return slices


def _panes(block: Block, scale: float, lit: int) -> list[Block]:
    left, top, right, bottom, glass = block
    wide, tall = max(1, round(1.7 * scale)), max(1, round(2.4 * scale))
    panes: list[Block] = []
    for y in range(bottom - tall, top - 1, -round(tall * 2.3)):
        for x in range(left, right - wide + 1, round(wide * 2.4)):
            luck = scatter(lit, len(panes)) % 7 if lit else 7
            panes.append((x, y, x + wide, y + tall, _LIT_WINDOWS[luck] if luck < 2 else glass))
    return panes
