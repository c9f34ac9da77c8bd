"""Draws a Textual screen as an image, with no seams between its cells."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from textual.screen import Screen

WIDE, HIGH = 8, 16
BACKGROUND = (16, 19, 26)
BARS = "▁▂▃▄▅▆▇█"
QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟"
"""The bits of a character's place here are its filled quarters."""
NO_DOTS = 0x2800
DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))
"""The column and row of each bit of a Braille character, which the font does not have."""

Colour = tuple[int, int, int]


def drawn(screen: Screen[object]) -> Image.Image:
    image = Image.new("RGB", (screen.size.width * WIDE, screen.size.height * HIGH))
    for row, strip in enumerate(screen._compositor.render_strips()):
        column = 0
        for text, style, _ in strip:
            ink, paper = (
                c.get_truecolor() if c else BACKGROUND for c in (style.color, style.bgcolor)
            )
            ink, paper = (paper, ink) if style.reverse else (ink, paper)
            for char in text:
                image.paste(_cell(char, ink, paper, bool(style.bold)), (column * WIDE, row * HIGH))
                column += cell_len(char)
    return image


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 13.3)


@cache
def _cell(char: str, ink: Colour, paper: Colour, bold: bool) -> Image.Image:
    image = Image.new("RGB", (WIDE * max(1, cell_len(char)), HIGH), paper)
    if char in BARS:
        image.paste(ink, (0, HIGH * (7 - BARS.index(char)) // 8, WIDE, HIGH))
    elif char in QUADRANTS:
        for quarter in (n for n in range(4) if QUADRANTS.index(char) >> n & 1):
            x, y = quarter % 2 * WIDE // 2, quarter // 2 * HIGH // 2
            image.paste(ink, (x, y, x + WIDE // 2, y + HIGH // 2))
    elif 0 <= (bits := ord(char) - NO_DOTS) < 256:
        for column, row in (dot for n, dot in enumerate(DOTS) if bits >> n & 1):
            x, y = 1 + column * WIDE // 2, 1 + row * HIGH // 4
            image.paste(ink, (x, y, x + 2, y + 2))
    else:
        ImageDraw.Draw(image).text((0, 0), char, ink, _font(bold and char.isascii()))
    return image
