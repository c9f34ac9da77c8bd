"""Random keys, clicks and resizes on every screen: no traceback, and no hang."""

import os
from random import Random

import pytest

from tests.chases import random_scenario
from tests.pilots import driving, playing

ROUNDS = int(os.environ.get("MONKEY_ROUNDS", "1"))
KEYS = [
    *"1111222334059abcdefghijlmnoprstuvwxz-+?[/",
    *["space", "enter", "escape", "down"] * 4,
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


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("start", STARTS)
async def test_the_app_survives(start, seed):
    dice = Random(f"{start} {seed}")
    first = None if STARTS[start] else playing(random_scenario(seed, 8, 3, 2), seed)
    async with driving(first, odds=bool(seed % 2), animate=seed % 3 == 2) as app:
        await app.press(*STARTS[start])
        for _ in range(60):
            whim = dice.random()
            if whim < 0.05:
                await app.pilot.resize_terminal(*dice.choice(SIZES))
            elif whim < 0.15:
                width, height = app.app.size
                await app.pilot.click(offset=(dice.randrange(width), dice.randrange(height - 1)))
            else:
                await app.pilot.press(dice.choice(KEYS))
            if app.app.return_code is not None:
                break
        assert not app.app.return_code
