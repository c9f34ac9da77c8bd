"""What passes between a runner and its targets: a muzzle flash and a bullet, or a spell."""

from collections.abc import Iterator
from math import cos, sin, tau

from chase.tui.scene.canvas import Glyph
from chase.tui.scene.figures import Box
from chase.tui.scene.interplay import FIRED, LANDS
from chase.tui.scene.paint_context import Stage
from chase.tui.scene.palette import AMBER, GLOW

Cell = tuple[float, float]
"""A column and a row."""

_FLASH, _MAGIC = 0xFFFBD8 | GLOW, (0xE8B0FF | GLOW, 0x9CF0FF | GLOW, 0xFFFFFF | GLOW)
_SPARKS = "✦·*✧"


def paint(stage: Stage, boxes: dict[int, Box]) -> None:
    if (shot := stage.moment.shot) is None or (box := boxes.get(shot.runner)) is None:
        return
    facing = stage.moment.actors[shot.runner].facing
    hand = box.right if facing > 0 else box.left - 1, box.top + (box.bottom - box.top) // 4
    ends = [(column, line / 2 - 0.5) for column, line in map(stage.camera.pixel, shot.ends)]
    flown = (shot.age - FIRED) / (LANDS - FIRED)
    if not shot.spell:
        _gunfire(stage, hand, facing, ends, flown)
        return
    middle = box.column, (box.top + box.bottom - 1) / 2
    for centre in ends if flown > 1 and ends else [middle]:
        _ring(stage, centre, shot.age)
    for end in ends if 0 < flown <= 1.2 else ():
        for n, (column, row) in enumerate(_trail(stage, hand, end, flown)):
            wobble = round(sin(column * 0.9) * 0.6)
            stage.canvas.put(column, row + wobble, Glyph(_SPARKS[n % 4], _MAGIC[n % 3], bold=True))


def _gunfire(
    stage: Stage, hand: tuple[int, int], facing: int, ends: list[tuple[int, float]], flown: float
) -> None:
    for end in ends if 0 < flown <= 1.2 else ():
        for column, row in _trail(stage, hand, end, flown):
            stage.canvas.put(column, row, Glyph("─", AMBER, bold=True))
    if 0 <= flown < 0.8:
        column, row = hand
        stage.canvas.put(column, row, Glyph("✸", _FLASH, AMBER, bold=True))
        for down, mark in zip((-1, 0, 1), "╱━╲"[::facing], strict=True):
            stage.canvas.put(column + facing, row + down, Glyph(mark, _FLASH, bold=True))


def _trail(stage: Stage, start: Cell, end: Cell, flown: float) -> Iterator[tuple[int, int]]:
    """The cells just behind something that has come this share of the way."""
    across = max(-stage.canvas.width, min(end[0] - start[0], stage.canvas.width))
    steps = max(1, round(abs(across)))
    for step in range(round(steps * max(0, flown - 0.5)), round(steps * min(1, flown))):
        share = step / steps
        yield round(start[0] + across * share), round(start[1] + (end[1] - start[1]) * share)


def _ring(stage: Stage, centre: Cell, age: float) -> None:
    """Sparks that circle a figure."""
    radius = 4 * stage.scale
    for n in range(10):
        angle = tau * (n / 10 + age / 2)
        column, row = centre[0] + radius * cos(angle), centre[1] + radius * sin(angle) / 2
        stage.canvas.put(round(column), round(row), Glyph(_SPARKS[n % 4], _MAGIC[n % 3], bold=True))
