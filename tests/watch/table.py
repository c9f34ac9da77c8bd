"""A GM with no screen, a server on loopback, and a viewer that records all that it is sent."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace

import aiohttp

from chase.controller import Controller, Reason
from chase.play.game import Game
from chase.play.seating import seated
from chase.scenario.library import find
from chase.web.server import serve


def gm_of(scenario="joe", seed=1):
    game = Game.begin(find(scenario) if isinstance(scenario, str) else scenario, seed)
    game.seating = seated(game.scenario)
    return Controller(game)


def act(gm, actions=1):
    for _ in range(actions):
        with gm.changing(Reason.ACTION) as game:
            game.choose(game.by_style())
    return gm


async def until(done, what=lambda: ""):
    for _ in range(3000):
        if done():
            return
        await asyncio.sleep(0.005)
    raise AssertionError(f"It never happened. {what()}")


@asynccontextmanager
async def serving(save=None, **options):
    """Yields the page's `address`, and the `troubles` that the GM was told of."""
    addresses, troubles = [], []
    task = asyncio.create_task(serve(save, ready=addresses.extend, tell=troubles.append, **options))
    await until(lambda: addresses or task.done())
    try:
        yield SimpleNamespace(address=addresses[0], troubles=troubles)
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


class Recorder:
    """Does what the page does. `page` has the latest of each part, and `sent` every message."""

    def __init__(self, socket, answers):
        self.socket, self.sent, self.page = socket, [], {}
        self.task = asyncio.create_task(self._listen(answers))

    async def _listen(self, answers):
        async for message in self.socket:
            self.sent.append(message.data)
            self.page |= json.loads(message.data)
            if answers and "farewell" not in self.page:
                await self.socket.send_str("seen")

    @property
    def text(self):
        return json.dumps(self.page | {"frame": None}, ensure_ascii=False)

    async def sees(self, words):
        await until(lambda: words in self.text, lambda: self.text)


@asynccontextmanager
async def viewing(address, size="60x12", answers=True):
    async with aiohttp.ClientSession() as session, session.ws_connect(f"{address}socket") as socket:
        await socket.send_str(size)
        viewer = Recorder(socket, answers)
        try:
            yield viewer
        finally:
            viewer.task.cancel()
