"""What a frame is painted on: two pixels to a cell, light over them, and glyphs over that."""

from typing import NamedTuple

from rules.conditions import Light


class Glyph(NamedTuple):
    text: str
    """More than one cell of text is followed by empty glyphs, one for each further cell."""
    colour: int
    back: int | None = None
    """None lets the picture show through."""
    bold: bool = False


class Canvas:
    """A grid of pixels to draw on. `y` counts pixels, and `row` counts terminal cells."""

    def __init__(self, width: int, rows: int) -> None:
        self.width, self.rows, self.height = width, rows, rows * 2
        self.pixels = [[0] * width for _ in range(self.height)]
        self.beams = [[0] * width for _ in range(self.height)]
        self.lights = [Light.DAY] * width
        self.glyphs: list[list[Glyph | None]] = [[None] * width for _ in range(rows)]

    def columns(self, left: int, right: int) -> range:
        return range(max(0, left), min(self.width, right))

    def fill(self, left: int, top: int, right: int, bottom: int, colour: int) -> None:
        left, right = max(0, left), min(self.width, right)
        if left < right and bottom > 0:
            run = [colour] * (right - left)
            for line in self.pixels[max(0, top) : bottom]:
                line[left:right] = run

    def shine(self, left: int, right: int, y: int, beam: int) -> None:
        left, right = max(0, left), min(self.width, right)
        if left < right and 0 <= y < self.height:
            line = self.beams[y]
            line[left:right] = [beam if beam > old else old for old in line[left:right]]

    def put(self, column: int, row: int, glyph: Glyph) -> None:
        if 0 <= column < self.width and 0 <= row < self.rows:
            self.glyphs[row][column] = glyph

    def sprinkle(self, column: int, row: int, glyph: Glyph) -> None:
        """Put a glyph only where it would hide no edge and no other glyph."""
        if 0 <= column < self.width and 0 <= row < self.rows and not self.glyphs[row][column]:
            top, bottom = self.pixels[row * 2][column], self.pixels[row * 2 + 1][column]
            if top == bottom:
                self.glyphs[row][column] = glyph

    def wipe(self, left: int, right: int, colour: int) -> None:
        """Cover these columns, and all the light and glyphs on them."""
        self.fill(left, 0, right, self.height, colour)
        span = self.columns(left, right)
        for line in self.beams:
            line[span.start : span.start + len(span)] = [0] * len(span)
        for glyphs in self.glyphs:
            glyphs[span.start : span.start + len(span)] = [None] * len(span)
