"""The server as the app starts it, in a process of its own so that it cannot slow the GM's keys.

It writes a line of JSON for each piece of news, and stops when its input closes. That happens
however the app ends.
"""

import asyncio
import json
import os
import signal
import sys
from contextlib import suppress
from threading import Thread

from chase.web.addresses import CannotServeError
from chase.web.server import serve


def _say(**news: object) -> None:
    print(json.dumps(news), flush=True)


async def _serve_until_input_closes() -> None:
    loop, lan = asyncio.get_running_loop(), "--lan" in sys.argv
    serving = loop.create_task(
        serve(lan=lan, ready=lambda found: _say(addresses=found), tell=lambda it: _say(trouble=it))
    )

    def wait_for_the_app() -> None:
        os.read(0, 1)
        loop.call_soon_threadsafe(serving.cancel)

    Thread(target=wait_for_the_app, daemon=True).start()
    try:
        await serving
    except CannotServeError as error:
        _say(failure=str(error))


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(asyncio.CancelledError):
        asyncio.run(_serve_until_input_closes())
