"""The web server: one page and its socket, both behind a token that is new at every start."""

import asyncio
import logging
from collections.abc import Callable
from pathlib import Path
from secrets import compare_digest, token_urlsafe

from aiohttp import web

from chase.web import addresses
from chase.web.room import Room

_PAGE = Path(__file__).with_name("page")
_FILES = {
    "": ("index.html", "text/html"),
    "page.css": ("page.css", "text/css"),
    "page.js": ("page.js", "text/javascript"),
    "cells.js": ("cells.js", "text/javascript"),
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_NOT_HERE = "There is nothing at this address. Ask the GM for the one that is in use now.\n"
_PING_SECONDS = 30


async def serve(
    save: Path | None = None,
    *,
    lan: bool = False,
    port: int = 0,
    ready: Callable[[list[str]], object],
    tell: Callable[[str], object],
) -> None:
    """Serve until cancelled. Raises CannotServeError.

    `ready` is given the page's addresses, the best first, and `tell` any later trouble.
    """
    token, room = token_urlsafe(16), Room(save, tell)
    hosts = addresses.lan_hosts() if lan else [addresses.LOOPBACK]

    async def answer(request: web.BaseRequest) -> web.StreamResponse:
        given, slash, name = request.raw_path.partition("?")[0][1:].partition("/")
        if compare_digest(given.encode(errors="replace"), token.encode()):
            if request.method == "GET" and not slash:
                raise web.HTTPFound(f"/{token}/")
            if request.method == "GET" and name in _FILES:
                file, kind = _FILES[name]
                text = (_PAGE / file).read_text("utf-8")
                return web.Response(text=text, content_type=kind, headers=_HEADERS)
            if request.method == "GET" and name == "socket" and _is_from_the_page(request):
                socket = web.WebSocketResponse(heartbeat=_PING_SECONDS, max_msg_size=256, timeout=1)
                await socket.prepare(request)
                await room.seat(socket)
                return socket
        return web.Response(status=404, text=_NOT_HERE, headers=_HEADERS)

    # A malformed request is logged with a traceback, which is no news for a GM.
    unheard = logging.Logger("chase.web", logging.CRITICAL)
    runner = web.ServerRunner(
        web.Server(answer, logger=unheard, access_log=None), shutdown_timeout=1
    )
    with addresses.listen(port, lan=lan) as listening:
        await runner.setup()
        try:
            await web.SockSite(runner, listening).start()
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(room.follow())
                tasks.create_task(room.project())
                ready([f"http://{host}:{listening.getsockname()[1]}/{token}/" for host in hosts])
        except* OSError as errors:
            words = f"The saves cannot be followed: {errors.exceptions[0]}"
            raise addresses.CannotServeError(words) from None
        finally:
            await room.close()
            await runner.cleanup()


def _is_from_the_page(request: web.BaseRequest) -> bool:
    """Whether a socket is not being opened by another site's script."""
    origin = request.headers.get("Origin")
    return origin is None or origin.partition("://")[2] == request.host
