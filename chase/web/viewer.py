"""One browser's socket. It is sent only the latest of everything, so nothing ever queues up."""

import asyncio
import re
from collections.abc import Callable

from aiohttp import WSMsgType, web

from chase.web.projector import Size

STALL_SECONDS = 10
_SIZE = re.compile(r"([0-9]{1,4})x([0-9]{1,4})")
_COLUMNS, _ROWS = (20, 160), (5, 50)


class Viewer:
    """The page says how large its scene is, as `80x24`, and answers each message with `seen`."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.socket = socket
        self.size: Size | None = None
        self._latest: dict[str, str] = {}
        self._sent: dict[str, str] = {}
        self._offered, self._seen = asyncio.Event(), asyncio.Event()

    def offer(self, part: str, message: str) -> None:
        """Have a part of the page replaced, as soon as the browser is ready."""
        self._latest[part] = message
        self._offered.set()

    async def listen(self, resized: Callable[[], object]) -> None:
        """Take the page's messages until it goes. Anything but those two is ignored."""
        async for message in self.socket:
            if message.type is not WSMsgType.TEXT:
                continue
            if message.data == "seen":
                self._seen.set()
            elif size := _SIZE.fullmatch(message.data):
                self.size = _within(int(size[1]), *_COLUMNS), _within(int(size[2]), *_ROWS)
                resized()

    async def speak(self) -> None:
        """Send what has changed, for ever. Raises TimeoutError if the browser stalls."""
        while True:
            await self._offered.wait()
            self._offered.clear()
            # An unseen runner's action changes nothing here, so it cannot even be counted.
            new = {
                k: message for k, message in self._latest.items() if self._sent.get(k) != message
            }
            if new:
                self._sent |= new
                self._seen.clear()
                parts = ",".join(f'"{part}":{message}' for part, message in new.items())
                async with asyncio.timeout(STALL_SECONDS):
                    await self.socket.send_str(f"{{{parts}}}")
                    await self._seen.wait()


def _within(value: int, least: int, most: int) -> int:
    return max(least, min(value, most))
