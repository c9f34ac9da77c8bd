"""Type-ahead: each key waits until the one before it has had its whole effect.

Textual sends a key to whatever has the focus when the key arrives. In fast typing that is often
a screen that is about to be covered, or a dialog that has no fields yet, and the key is lost.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from gc import collect
from typing import Any

from textual import events
from textual.app import App
from textual.message_pump import MessagePump
from textual.screen import Screen
from textual.widget import Widget

Typed = events.Key | events.Paste
_LONGEST_WAIT = 5.0
"""Seconds. A screen that never goes idle must still get its keys, Ctrl+Q among them."""
_AZERTY = dict(zip("&é\"'(è_çà", "123457890", strict=True))
"""The digit on each key of a French top row. The 6 shares its key with -, which is in use."""


class KeyQueue:
    """Passes keys and pastes to `dispatch` in order, each when the app is idle."""

    def __init__(self, app: App[Any], dispatch: Callable[[Typed], Awaitable[None]]) -> None:
        self._app, self._dispatch = app, dispatch
        self._waiting: deque[Typed] = deque()
        self.task: asyncio.Task[None] | None = None
        """It ends when every key has been handled."""

    def put(self, event: Typed) -> None:
        self._waiting.append(event)
        if self.task is None or self.task.done():
            self.task = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._until_idle(), _LONGEST_WAIT)
            if not self._waiting:
                # A frame leaves much garbage. Collected once it is drawn, it delays no key.
                self._app.call_after_refresh(collect, 1)
                return
            self._send(event := self._waiting.popleft())
            # Text moves no focus, so a run of it goes together and is drawn only once.
            while self._waiting and self._is_text(event) and self._is_text(self._waiting[0]):
                self._send(self._waiting.popleft())

    def _send(self, event: Typed) -> None:
        """Outside text fields, neither Caps Lock nor a French keyboard's top row needs Shift."""
        if isinstance(event, events.Key) and not self._is_text(event):
            key = event.key.lower() if event.key.isupper() else _AZERTY.get(event.character or "")
            event = events.Key(key, key) if key else event
        self._app.call_later(self._dispatch, event)

    def _is_text(self, event: Typed) -> bool:
        """Whether the focused widget takes this key as text."""
        if not (isinstance(event, events.Key) and event.character and self._app.focused):
            return False
        return self._app.focused.check_consume_key(event.key.lower(), event.character.lower())

    async def _until_idle(self) -> None:
        """Wait until the app, its screens and the top screen's widgets have no messages left."""
        app = self._app
        while app.is_running and app.screen_stack:
            top, focused = app.screen, app.focused
            # A handler that is awaiting something has an empty queue, so ask those that take keys.
            await _flush([app, *_showing(app), *(focused.ancestors_with_self if focused else ())])
            nodes = [*app.screen_stack, *top.walk_children(Widget)]
            busy = app.message_queue_size or any(
                node.message_queue_size or not node.is_mounted for node in nodes
            )
            if not busy and top.is_active and top.focused is focused:
                return


def _showing(app: App[Any]) -> list[Screen[Any]]:
    """The top screen and its dialogs. Waking a covered one makes Textual repaint everything."""
    stack = app.screen_stack
    return stack[max(n for n, screen in enumerate(stack) if not screen.is_modal) :]


async def _flush(nodes: list[MessagePump]) -> None:
    """Wait until each node has handled the messages that it has now."""
    handled = asyncio.Semaphore(0)
    for _ in range(sum(node.call_later(handled.release) for node in dict.fromkeys(nodes))):
        await handled.acquire()
