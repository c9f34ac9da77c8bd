"""A body as quarter-block glyphs, which have twice the canvas's detail across."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import ceil, cos, floor, radians
from typing import NamedTuple

from chase.scenario.looks import Figure
from chase.tui.scene.bodies import bones
from chase.tui.scene.bones import Bone, Part
from chase.tui.scene.canvas import Glyph
from chase.tui.scene.poses import Pose

TALL = 6
"""A person's height in feet."""

_QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"


class Tile(NamedTuple):
    """One cell, counted from the one that holds the ground under the figure."""

    column: int
    row: int
    text: str
    part: Part
    back: Part | None

    def glyph(self, inks: tuple[int, ...]) -> Glyph:
        return Glyph(self.text, inks[self.part], None if self.back is None else inks[self.back])


@lru_cache(maxsize=512)
def sprite(
    figure: Figure, armed: bool, pose: Pose, pixels: int, facing: int, odd: int
) -> tuple[Tile, ...]:
    """The cells of a figure that is `pixels` tall. `odd` is 1 if it stands mid-cell."""
    body, scale = bones(figure, pose, armed), pixels / TALL
    ends = [end for bone in body for end in (bone.start, bone.end)]
    middle = sum(end.real for end in ends) / len(ends)
    if figure.on_all_fours:  # Its place is nearer its head, so that its nose stays out of things.
        middle += 1.2 * cos(radians(pose.pitch))
    origin = complex(middle, min(end.imag for end in ends) - 0.3 / scale)
    cells: dict[tuple[int, int], dict[int, Part]] = defaultdict(dict)
    for bone in body:
        for across, up in _dots(bone, origin, scale):
            x, y = across if facing > 0 else -1 - across, odd - 1 - up
            if up >= 0:
                cells[x // 2, y // 2][1 << (x % 2 + y % 2 * 2)] = bone.part
    return tuple(_tile(*cell, quarters) for cell, quarters in cells.items())


def _dots(bone: Bone, origin: complex, scale: float) -> Iterator[tuple[int, int]]:
    """The half-width pixels that a line covers. However thin it is, it has no breaks."""
    start, span = (bone.start - origin) * scale, (bone.end - bone.start) * scale
    radius = bone.radius * scale
    steps = max(1, ceil(max(abs(span.real) * 2, abs(span.imag))))
    for step in range(steps + 1):
        at = start + span * step / steps
        yield floor(at.real * 2), floor(at.imag)
        for y in range(floor(at.imag - radius), ceil(at.imag + radius)):
            for x in range(floor((at.real - radius) * 2), ceil((at.real + radius) * 2)):
                if abs(complex(x / 2 + 0.25, y + 0.5) - at) <= radius:
                    yield x, y


def _tile(column: int, row: int, quarters: dict[int, Part]) -> Tile:
    """One cell of a figure. It has two colours, and one may be the background's."""
    parts = list(quarters.values())
    ranked = sorted(set(parts), key=lambda part: (parts.count(part), part), reverse=True)
    if len(quarters) < 4 or len(ranked) == 1:
        return Tile(column, row, _QUARTERS[sum(quarters)], ranked[0], None)
    back = max(ranked[1:])
    mask = sum(bit for bit, part in quarters.items() if part is not back)
    return Tile(column, row, _QUARTERS[mask], ranked[0], back)
