"""Finding room for words, so that none covers another."""

from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from chase.tui.scene.canvas import Canvas, Glyph
from chase.tui.scene.palette import INK

_ROW_COST = 5
"""A row out of place is as bad as this many columns."""


class Label(NamedTuple):
    glyph: Glyph
    column: int
    """Where its middle should be, or once it is placed, where it starts."""
    row: int
    token: range = range(0)
    """The characters that are a runner's token, and so have their two colours swapped."""


@lru_cache(maxsize=512)
def shortened(name: str, cells: int) -> str:
    """A name cut to fit. A final number or letter is kept, as in `Hound 2`."""
    name = " ".join("".join(c if c.isprintable() or c == "\u200d" else " " for c in name).split())
    if cell_len(name) <= cells:
        return name
    last = name.rpartition(" ")[2]
    tail = last if cell_len(last) <= min(2, cells - 2) else ""
    return f"{set_cell_size(name, max(0, cells - 1 - cell_len(tail))).rstrip()}…{tail}"


class Board:
    """The cells of the picture that labels and figures have taken."""

    def __init__(self, width: int, rows: int) -> None:
        self.width, self.rows = width, rows
        self.placed: list[Label] = []
        self._taken = [0] * rows

    def reserve(self, left: int, top: int, right: int, bottom: int) -> None:
        left = max(0, left)
        for row in range(max(0, top), min(self.rows, bottom)):
            self._taken[row] |= ((1 << max(0, right - left)) - 1) << left

    def is_free(self, column: int, row: int, cells: int = 1) -> bool:
        inside = 0 <= column <= self.width - cells and 0 <= row < self.rows
        return inside and not self._taken[row] >> column & (1 << cells) - 1

    def place(self, label: Label, rows: range, reach: int) -> Label | None:
        """Put it as near as there is room, on one of these rows and within `reach` columns."""
        cells, best, least = (
            cell_len(label.glyph.text),
            None,
            self.width + self.rows * _ROW_COST * 2,
        )
        wanted = max(0, min(label.column - cells // 2, self.width - cells))
        for row in sorted(rows, key=lambda row: abs(row - label.row)):
            cost = abs(row - label.row) * _ROW_COST * (2 if row > label.row else 1)
            for shift in range(min(reach + 1, least - cost)):
                if free := [
                    c for c in (wanted - shift, wanted + shift) if self.is_free(c, row, cells)
                ]:
                    best, least = label._replace(column=free[0], row=row), cost + shift
                    break
        if best:
            self.reserve(best.column - 1, best.row, best.column + cells + 1, best.row + 1)
            self.placed.append(best)
        return best

    def write(self, canvas: Canvas) -> None:
        for glyph, column, row, token in self.placed:
            before, chip = glyph.text[: token.start], glyph.text[token.start : token.stop]
            rest = glyph._replace(text="")
            for cell in range(cell_len(glyph.text)):
                canvas.put(column + cell, row, rest if cell else glyph)
            if chip:
                start, after = column + cell_len(before), glyph.text[token.stop :]
                canvas.put(column, row, glyph._replace(text=before))
                canvas.put(start, row, Glyph(chip, INK, glyph.colour, bold=True))
                if after:
                    canvas.put(start + len(chip), row, glyph._replace(text=after))
