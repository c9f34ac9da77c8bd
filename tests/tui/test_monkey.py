"""Random keys, clicks and resizes on every screen: no traceback, and no hang.

The odds and the animation are on. Set MONKEY_ROUNDS for more seeds.
"""

import os
from random import Random

import pytest

from chase.tui.screens.chase import ChaseScreen
from tests.chases import random_scenario
from tests.pilots import driving, playing

ROUNDS = int(os.environ.get("MONKEY_ROUNDS", "2"))
KEYS = [
    *"1111222334059abcdefghiiijkklmnopprstuvwxyyzAU-+?[/",
    *[" ", "enter", "escape", "down"] * 4,
    *["up", "left", "right", "tab", "pageup", "pagedown", "end", "backspace", "delete"],
    *["ctrl+t", "ctrl+n", "ctrl+f", "ctrl+s", "ctrl+z"],
]
SIZES = [(80, 24), (80, 24), (120, 40), (170, 50), (40, 12), (8, 3)]
STARTS = {
    "replay": ["enter"],
    "duel": ["p"],
    "calculator": ["j"],
    "planner": ["e"],
    "solo": ["s", "enter"],
    "crowd": [],
}


@pytest.mark.painted
@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("start", STARTS)
async def test_the_app_survives(start, seed):
    dice = Random(f"{start} {seed}")
    first = None if STARTS[start] else playing(random_scenario(seed, 8, 3, 2), seed)
    async with driving(first, odds=True, animate=True) as app:
        await app.press(*STARTS[start])
        if start == "solo":
            await app.sees("Choose")
            await app.press("1")
            await app.until(lambda: isinstance(app.screen, ChaseScreen))
        for _ in range(8):
            whim = dice.random()
            if whim < 0.1:
                await app.pilot.resize_terminal(*dice.choice(SIZES))
            elif whim < 0.25:
                width, height = app.app.size
                await app.pilot.click(offset=(dice.randrange(width), dice.randrange(height - 1)))
            else:
                await app.burst(*dice.choices(KEYS, k=dice.randint(1, 5)))
            if app.app.return_code is not None:
                break
        assert not app.app.return_code
