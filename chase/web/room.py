"""Everyone who is watching in a browser, and keeping them up with the chase."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import monotonic

from aiohttp import web

from chase.tui.scene.view import FRAMES_A_SECOND
from chase.watch.audience import Attendance
from chase.watch.follower import Follower, Update
from chase.web.messages import as_json, words_message
from chase.web.projector import Projector
from chase.web.viewer import Viewer

MOST_VIEWERS = 16
_FULL = f"{MOST_VIEWERS} people are watching, which is the most. You will join when one leaves."
_STALLED = "This screen stopped keeping up with the chase. Joining again…"
_STOPPED = "The GM has stopped sharing. To watch again, ask for the new address."


class Room:
    """`tell` is given a sentence for the GM whenever something goes wrong."""

    def __init__(self, save: Path | None, tell: Callable[[str], object]) -> None:
        self._follower, self._attendance, self._tell = Follower(save), Attendance(save), tell
        self._viewers: list[Viewer] = []
        self._projector, self._words = Projector(), "null"
        self._redraw = asyncio.Event()
        self._told_full = False

    async def follow(self) -> None:
        """Pass on each change to the chase, for ever."""
        fault = ""
        async for update in self._follower.updates():
            if update.fault not in ("", fault):
                self._tell(f"The players’ page is paused. {update.fault}.")
            fault = update.fault
            self._show(update)

    async def project(self) -> None:
        """Offer frames while an action plays, and sleep when it is over."""
        while True:
            self._redraw.clear()
            playing, due = self._projector.playing, monotonic() + 1 / FRAMES_A_SECOND
            sizes = {viewer.size for viewer in self._viewers if viewer.size}
            self._projector.keep_only(sizes)
            for size in sizes:
                frame = self._projector.frame(size)
                for viewer in self._viewers:
                    if viewer.size == size:
                        viewer.offer("frame", frame)
                await asyncio.sleep(0)
            await asyncio.sleep(max(0, due - monotonic()))
            if not playing:
                await self._redraw.wait()

    async def seat(self, socket: web.WebSocketResponse) -> None:
        """Look after one browser until it goes."""
        if len(self._viewers) >= MOST_VIEWERS:
            if not self._told_full:
                self._tell(f"Someone is waiting to watch: {MOST_VIEWERS} is the most.")
            self._told_full = True
            await _send_away(socket, _FULL, again=True)
            return
        self._viewers.append(viewer := Viewer(socket))
        self._attendance.report(len(self._viewers))
        viewer.offer("words", self._words)
        try:
            async with asyncio.TaskGroup() as tasks:
                speaking = tasks.create_task(viewer.speak())
                await viewer.listen(self._redraw.set)
                speaking.cancel()
        except* TimeoutError:
            self._tell("A viewer stopped answering and was let go. It can join again.")
        except* ConnectionError:
            pass
        finally:
            self._viewers.remove(viewer)
            self._attendance.report(len(self._viewers))
            self._told_full = False
        await _send_away(socket, _STALLED, again=True)

    async def close(self) -> None:
        await asyncio.gather(*(_send_away(v.socket, _STOPPED, again=False) for v in self._viewers))
        self._attendance.report(0)

    def _show(self, update: Update) -> None:
        self._projector.show(update.view, update.seconds)
        self._words = words_message(update)
        for viewer in self._viewers:
            viewer.offer("words", self._words)
        self._redraw.set()


async def _send_away(socket: web.WebSocketResponse, why: str, *, again: bool) -> None:
    """Close a socket that is still open, with the reason and whether to try again."""
    with suppress(ConnectionError, TimeoutError):
        async with asyncio.timeout(1):
            await socket.send_str(as_json({"farewell": {"why": why, "again": again}}))
            await socket.close()
