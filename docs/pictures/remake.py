"""Remakes the manual's pictures by driving the app. It needs Pillow and the DejaVu fonts.

Name some of the functions in `SITTINGS` as arguments to remake only their pictures.
"""

import asyncio
import os
import re
import sys
from contextlib import chdir
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from drawing import drawn
from PIL import Image
from textual.events import Paste

from chase.play.scripted_replay import replayed
from chase.scenario.library import find
from chase.tui.screens.chase import ChaseScreen
from chase.tui.solo.night import NightScreen
from chase.tui.solo.setup import SoloOptions, SoloScreen
from chase.tui.watch.app import WatchApp
from tests.pilots import driving, playing

HERE = Path(__file__).resolve().parent
SIZE, FILM_SIZE = (110, 34), (100, 30)
FRAME_MS, REST_MS, LAST_MS = 80, 450, 3000
FILM_SPEED = 1.4


def keep(screen, name):
    image = drawn(screen).quantize(255, dither=Image.Dither.NONE)
    image.save(HERE / f"{name}.png", optimize=True)


async def photograph(app, name):
    """Keep the screen once its odds have come in."""
    await app.pilot.pause(0.5)
    # A solo night goes on generating its later chases, and no picture needs those.
    if jobs := [it for it in app.app.workers if not isinstance(it.node, NightScreen)]:
        await app.app.workers.wait_for_complete(jobs)
    app.app.clear_notifications()
    await app.pilot.pause(0.5)
    keep(app.screen, name)


def opened(first=None, size=SIZE):
    return driving(first, size, odds=True, speed=1.0)


async def film():
    """Joe's replay. The scene's clock is moved by hand, so that no frame is dropped."""
    frames = []
    joe = replayed(find("joe"))
    settings = {"animate": True, "odds": True, "speed": FILM_SPEED}
    with patch("chase.tui.scene.view.monotonic", return_value=0.0) as clock:
        async with driving(lambda: ChaseScreen.replaying(joe), FILM_SIZE, **settings) as app:
            scene = app.chase.panels.scene
            while app.game.has_future:
                await app.app.workers.wait_for_complete()
                await app.pilot.pause(0.1)
                frames.append((drawn(app.screen), REST_MS))
                app.chase.action_step()
                while scene.playing:
                    await app.pilot.pause()
                    frames.append((drawn(app.screen), FRAME_MS))
                    clock.return_value += FRAME_MS / 1000
                    scene._advance()
            await app.sees("Try it yourself")
            await app.pilot.pause(0.5)
            frames.append((drawn(app.screen), LAST_MS))
    (first, *rest), times = zip(*frames, strict=True)
    # A GIF would be twice the size, with fewer colours. `kmax=0` stores only what changes.
    path = HERE / "joe.webp"
    first.save(
        path, save_all=True, append_images=rest, duration=times, lossless=True, method=3, kmax=0
    )


async def joe():
    async with opened() as app:
        await app.sees("390 ft")
        await photograph(app, "home")
        await app.press("r", "a", *["space"] * 14, "t", "1")
        await photograph(app, "joe")
        while not app.game.now.is_last:
            await app.press("space")
            await app.rests()
        await app.sees("Another go")
        await app.press("b")
        await app.sees("How it adds up")
        await photograph(app, "debrief")
    async with opened(size=(110, 40)) as app:
        await app.press("j", *"19", "f3", *"16", "down", *"14")
        await photograph(app, "calculator")


async def friday():
    """The walk-through, with the party that it prints."""
    page = (HERE.parent / "walkthrough-friday.md").read_text("utf-8")
    [party] = re.findall(r"```text\n(.*?)```", page, re.DOTALL)
    with patch("chase.tui.quick_chase.fresh_seed", return_value=1):
        async with opened() as app:
            await app.press("y", "p")
            await app.app.on_event(Paste(party))
            await app.sees("3 characters")
            await photograph(app, "paste")
            await app.press("ctrl+s", "escape", "g", *"16292", "f2")
            await app.sees("Everyone gets away")
            await app.press(*["down"] * 8)
            await photograph(app, "planner")
            await app.press("ctrl+s", *"friday", "enter")
    rolling = frozenset(["Nell Harker", "Father Quill", "Teddy Voss"])
    async with opened(playing("friday.toml", rolling=rolling)) as app:
        while "Roll ·" not in app.text or app.game.cursor < 14:
            await app.press("enter" if "Roll ·" in app.text else "y")
            await app.rests()
        await photograph(app, "table")
        async with WatchApp().run_test(size=SIZE) as pilot:
            await pilot.pause(2)
            keep(pilot.app.screen, "players")


async def solo():
    """The first night that suits: the foe comes into sight, and the highlighted moves win."""
    for seed in count(5):
        async with opened(partial(SoloScreen, SoloOptions(seed=seed))) as app:
            await app.press("enter", "enter")
            await app.until(lambda: isinstance(app.screen, ChaseScreen))
            await app.rests()
            seen = False
            while not app.game.now.is_last:
                if not seen and (seen := app.game.cursor > 2 and "foe’s reach" in app.text):
                    await photograph(app, "solo-chase")
                await app.press("enter")
                await app.rests()
            await app.sees("See how the night stands")
            await app.press("n")
            await app.sees("chase 2 of 4")
            if seen and app.screen.night.results[0].won:
                await photograph(app, "solo-night")
                return


SITTINGS = {sitting.__name__: sitting for sitting in (film, joe, friday, solo)}

if __name__ == "__main__":
    for name in sys.argv[1:] or SITTINGS:
        with TemporaryDirectory() as folder, chdir(folder):
            os.environ["CHASE_HOME"] = str(Path(folder, "data"))
            asyncio.run(SITTINGS[name]())
