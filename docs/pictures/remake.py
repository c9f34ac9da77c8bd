"""Remakes the README's pictures from the running app. It needs Pillow and the DejaVu fonts."""

import asyncio
import os
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len

from chase.play.scripted_replay import replayed
from chase.scenario.library import find
from chase.tui.app import ChaseApp
from chase.tui.screens.chase import ChaseScreen

HERE = Path(__file__).parent
SIZE, WIDE, HIGH = (110, 33), 8, 16
SLOWED, FRAME_SECONDS, STILL_AT = 4, 0.08, 14
BARS = "▁▂▃▄▅▆▇█"
QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟"
"""The bits of a character's place here are its filled quarters."""


@cache
def font(bold):
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 13.3)


@cache
def cell(char, ink, paper, bold):
    image = Image.new("RGB", (WIDE * max(1, cell_len(char)), HIGH), paper)
    if char in BARS:
        image.paste(ink, (0, HIGH * (7 - BARS.index(char)) // 8, WIDE, HIGH))
    elif char in QUADRANTS:
        for quarter in (n for n in range(4) if QUADRANTS.index(char) >> n & 1):
            x, y = quarter % 2 * WIDE // 2, quarter // 2 * HIGH // 2
            image.paste(ink, (x, y, x + WIDE // 2, y + HIGH // 2))
    else:
        ImageDraw.Draw(image).text((0, 0), char, ink, font(bold and char.isascii()))
    return image


def drawn(strips):
    image = Image.new("RGB", (SIZE[0] * WIDE, SIZE[1] * HIGH))
    for row, strip in enumerate(strips):
        column = 0
        for text, style, _ in strip:
            ink, paper = (
                c.get_truecolor() if c else (16, 19, 26) for c in (style.color, style.bgcolor)
            )
            ink, paper = (paper, ink) if style.reverse else (ink, paper)
            for char in text:
                image.paste(cell(char, ink, paper, bool(style.bold)), (column * WIDE, row * HIGH))
                column += cell_len(char)
    return image


async def filmed():
    """Each frame of Joe's replay, with its milliseconds, and one still."""
    app = ChaseApp(lambda: ChaseScreen.replaying(replayed(find("joe"))))
    frames, still = [], None
    async with app.run_test(size=SIZE) as pilot:
        screen, app.settings.speed = app.screen, 1.4 / SLOWED
        while screen.game.has_future:
            await pilot.pause(0.6)
            frames.append((screen._compositor.render_strips(), 350))
            still = frames[-1][0] if screen.game.cursor == STILL_AT else still
            screen.action_step()
            while screen.panels.scene.playing:
                frames.append((screen._compositor.render_strips(), 1000 * FRAME_SECONDS))
                await asyncio.sleep(FRAME_SECONDS * SLOWED)
    return frames, still


def main():
    os.environ["CHASE_HOME"] = mkdtemp()
    frames, still = asyncio.run(filmed())
    drawn(still).save(HERE / "joe.png", optimize=True)
    images = [drawn(strips) for strips, _ in frames]
    sample = Image.new("RGB", (images[0].width, images[0].height * 12))
    for number, image in enumerate(images[:: len(images) // 12][:12]):
        sample.paste(image, (0, number * image.height))
    palette = sample.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    times = [time for _, time in frames[:-1]] + [2500]
    first.save(HERE / "joe.gif", save_all=True, append_images=rest, duration=times, loop=0)


if __name__ == "__main__":
    main()
