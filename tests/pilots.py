"""Driving the app in tests."""

import asyncio
from contextlib import asynccontextmanager
from unittest.mock import patch

from attrs import evolve
from textual.events import Key
from textual.keys import _character_to_key

from chase.play.game import Game
from chase.play.seating import seated
from chase.scenario.library import find
from chase.tui.app import ChaseApp
from chase.tui.screens.chase import ChaseScreen


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return self.app.screen

    @property
    def chase(self):
        return next(s for s in reversed(self.app.screen_stack) if isinstance(s, ChaseScreen))

    @property
    def game(self):
        return self.chase.game

    @property
    def text(self):
        """Everything on the screen, with each run of white space as one space."""
        strips = self.screen._compositor.render_strips()
        return " ".join(" ".join(strip.text for strip in strips).split())

    async def press(self, *keys):
        for key in keys:
            # Pilot's own `press` would then wake every widget, though the key has had its effect.
            await self.app._press_keys([key])
            self.screen._on_timer_update()
        await self.pilot.pause()

    async def burst(self, *keys):
        """Keys that all arrive before the first is handled, as in very fast typing."""
        for key in keys:
            typed = Key(_character_to_key(key), key) if len(key) == 1 else Key(key, None)
            await self.app.on_event(typed)
        await self.app.key_queue.task

    async def click(self, words):
        """Click the last place on the screen that says this."""
        lines = [strip.text for strip in self.screen._compositor.render_strips()]
        y = max(y for y, line in enumerate(lines) if words in line)
        await self.pilot.click(offset=(lines[y].rindex(words), y))
        await self.pilot.pause()

    async def until(self, done):
        """The limit is only there to end a failing test, however slow the machine."""
        for tries in range(600):
            if done():
                return
            # Each look costs CPU time that the worker could use, so a long wait takes fewer.
            await self.pilot.pause(min(0.01 * (1 + tries), 0.1))
        raise AssertionError(f"It never happened. The screen says: {self.text}")

    async def sees(self, words):
        await self.until(lambda: words in self.text)

    async def rests(self):
        """Until the chase waits for a person, or is over."""
        screen = self.chase

        def waiting():
            autoplay = screen.autoplay
            return not ((autoplay.auto or autoplay.skipping) and autoplay.can_go_on)

        await self.until(lambda: waiting() and not screen.panels.scene.playing)
        await self.pilot.pause()


@asynccontextmanager
async def driving(first=None, size=(80, 24), **settings):
    """The app, with no animation, odds, hints or pauses unless they are asked for."""
    app = ChaseApp(first)
    quick = {"animate": False, "odds": False, "speed": 4.0, "hints_seen": True}
    for name, value in (quick | settings).items():
        setattr(app.settings, name, value)
    async with piloted(app, size) as pilot:
        yield Driver(pilot)


@asynccontextmanager
async def piloted(app, size=(80, 24)):
    """Textual's own Pilot for the app, once its first screen is up."""

    async def keys_handled(_):
        await asyncio.sleep(0.001)
        if app.key_queue.task:
            await app.key_queue.task

    # Pilot naps for 40 ms or more after each key; waiting for its effect is quicker and surer.
    with patch("textual.app.wait_for_idle", keys_handled):
        async with app.run_test(size=size, notifications=True) as pilot:
            await pilot.pause()
            yield pilot


def playing(scenario, seed=1, names=(), **seating):
    """What `driving` needs to open a scenario, or a bundled name, as `chase play` does."""
    scenario = find(scenario) if isinstance(scenario, str) else scenario
    game = Game.begin(scenario, seed)
    game.seating = evolve(seated(scenario, names), **seating)
    return lambda: ChaseScreen(game)
