"""Watchers: how soon they see an action, what they cost, and whether the GM's keys notice them."""

import asyncio
import os
import re
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import aiohttp
import psutil

from tests.benchmarks.app import CHASE, long_save
from tests.benchmarks.terminal import Terminal
from tests.watch.table import until

# A TV, a laptop, and phones held both ways.
SIZES = ("128x23", "128x22", "52x21", "52x21", "48x20", "56x24", "68x20", "68x20")
KEYS = "1u" * 6


class Browser:
    """Answers as the page does, and notes when new words and frames come."""

    def __init__(self, socket):
        self.words, self.frames = [], []
        self._task = asyncio.create_task(self._listen(socket))

    async def _listen(self, socket):
        async for message in socket:
            for part, times in (("words", self.words), ("frame", self.frames)):
                if f'"{part}":' in message.data:
                    times.append(perf_counter())
            await socket.send_str("seen")


def spread(seconds):
    return f"median {1000 * median(seconds):.0f} ms, worst {1000 * max(seconds):.0f} ms"


def mib(process):
    return process.memory_info().rss / 2**20


async def idle_share(process):
    await asyncio.sleep(1.5)
    before = sum(process.cpu_times()[:2])
    await asyncio.sleep(4)
    return (sum(process.cpu_times()[:2]) - before) / 4


def timed_answer(gm, key):
    """The seconds until a key is answered, and how many of them the GM's app was running for."""
    stats = Path(f"/proc/{gm.process.pid}/schedstat")
    before = int(stats.read_text("ascii").split()[0])
    waited = gm.answer(key)
    return waited, (int(stats.read_text("ascii").split()[0]) - before) / 1e9


async def play(gm, browsers=()):
    """For each key, the seconds until the GM's screen answers, and until every browser has it."""
    answers, arrivals, rates = [], [], []
    for key in KEYS:
        sent = perf_counter()
        answers.append(await asyncio.to_thread(timed_answer, gm, key))
        await asyncio.to_thread(gm.rest, 0.4)
        if browsers:
            await until(lambda sent=sent: all(it.words[-1] > sent for it in browsers))
            firsts = (min(t for t in it.words if t > sent) for it in browsers)
            arrivals.append(max(firsts) - sent)
            frames = [t for t in browsers[0].frames if sent < t < sent + 1]
            rates += [(len(frames) - 1) / (frames[-1] - frames[0])] if frames[3:] else []
    return answers, arrivals, rates


async def in_browsers(name, gm, address, server):
    alone, *_ = await play(gm)
    empty = mib(server)
    async with aiohttp.ClientSession() as session, AsyncExitStack() as sockets:
        browsers = []
        for size in SIZES:
            socket = session.ws_connect(f"{address}socket", compress=15)
            browsers.append(Browser(socket := await sockets.enter_async_context(socket)))
            await socket.send_str(size)
        await asyncio.to_thread(gm.until, "8 watching")
        await asyncio.to_thread(gm.rest)
        answers, arrivals, rates = await play(gm, browsers)
        print(f"{name}:")
        for viewers, times in (("no viewers", alone), ("eight", answers)):
            waits, busy = zip(*times, strict=True)
            print(f"  GM's key with {viewers}: {spread(waits)}; in CPU time, {spread(busy)}")
        print(f"  GM's key to the last of eight browsers: {spread(arrivals)}")
        print(f"  Animation in {len(set(SIZES))} sizes: {median(rates):.0f} frames a second")
        each = (mib(server) - empty) / len(SIZES)
        print(f"  Server: {empty:.0f} MiB, and {each:.1f} MiB more for each viewer")
        print(f"  Server while nothing happens: {await idle_share(server):.1%} of a core")


async def in_a_terminal(gm, home):
    with Terminal([*CHASE, "watch"], home) as tv:
        await asyncio.to_thread(tv.until, "action")
        arrivals, process = [], psutil.Process(tv.process.pid)
        for key in KEYS:
            await asyncio.gather(asyncio.to_thread(gm.rest), asyncio.to_thread(tv.rest))
            sent = gm.send(key)
            tv.read(10)
            arrivals.append(perf_counter() - sent)
        tv.rest(1)
        print(f"  GM's key to a second terminal: {spread(arrivals)}")
        idle = await idle_share(process)
        print(f"  That terminal: {mib(process):.0f} MiB, and {idle:.1%} of a core while waiting")


async def measure(name, home, *command):
    with Terminal([*CHASE, *command], home) as gm:
        gm.until("action")
        gm.rest(1)
        # Auto-play is paused, so that each key is one action.
        gm.send("a\x0f")
        drawn = b""
        while not (found := re.search(rb"http://[\w.:/-]{30,}/", drawn)):
            drawn += gm.read(30)
        gm.send("q")
        gm.rest(1)
        [server] = [
            p for p in psutil.Process(gm.process.pid).children() if "chase.web" in p.cmdline()
        ]
        await in_browsers(name, gm, found[0].decode(), server)
        await in_a_terminal(gm, home)


def main():
    with TemporaryDirectory() as folder:
        os.environ["CHASE_HOME"], home = folder, Path(folder)
        asyncio.run(measure("The hospital", home, "play", "hospital", "--seed", "1"))
        asyncio.run(measure("12 runners, 2,000 events", home, "resume", str(long_save())))


if __name__ == "__main__":
    main()
