"""The app's handle on the process that serves the players' page."""

import asyncio
import json
import os
import sys
from collections.abc import Callable
from subprocess import DEVNULL, PIPE


class PageServer:
    """`changed` is called whenever an attribute changes. The process ends when the app does."""

    def __init__(self, changed: Callable[[], object]) -> None:
        self._changed = changed
        self._task: asyncio.Task[None] | None = None
        self._alive: set[asyncio.Task[None]] = set()
        """The task of each process that has not ended yet, stopped or not."""
        self.lan = False
        self.addresses: list[str] = []
        """Where the page is, the best first. It is empty until the page is being served."""
        self.trouble = ""
        """The last thing that went wrong."""

    @property
    def running(self) -> bool:
        return self._task is not None

    def start(self, *, lan: bool) -> None:
        """Serve the page at a new address. The old one stops working."""
        self.stop()
        self.lan, self._task = lan, asyncio.create_task(self._run(lan))
        self._alive.add(self._task)
        self._task.add_done_callback(self._alive.discard)
        self._changed()

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task, self.addresses, self.trouble = None, [], ""

    async def close(self) -> None:
        """Stop, and wait until the process has said goodbye to its viewers and gone."""
        self.stop()
        await asyncio.gather(*self._alive, return_exceptions=True)

    async def _run(self, lan: bool) -> None:
        try:
            failure = await self._listen(lan)
        except OSError as error:
            failure = f"The page cannot be served: {error.strerror}."
        self._task, self.addresses, self.trouble = None, [], failure
        self._changed()

    async def _listen(self, lan: bool) -> str:
        """Start the process and take its news. If it ends by itself, the answer says why."""
        # With -P, no file in the user's folder can stand in for a module.
        command = [sys.executable, "-P", "-m", "chase.web", *(["--lan"] if lan else [])]
        env = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=env
        )
        assert process.stdin and process.stdout
        try:
            async for line in process.stdout:
                if "failure" in (news := json.loads(line)):
                    return str(news["failure"])
                self.addresses = news.get("addresses", self.addresses)
                self.trouble = news.get("trouble", "")
                self._changed()
            return "The page stopped being served. The chase is not affected."
        finally:
            process.stdin.close()
            await process.wait()
