"""Long sums on a thread, dropped as soon as they are no longer wanted."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from textual.widget import Widget
from textual.worker import get_current_worker

from chase.odds.results import Progress

T = TypeVar("T")
_STEP = 0.04


class _UnwantedError(Exception):
    pass


class Background:
    """A new job cancels the last, as does the owner's going."""

    def __init__(self, owner: Widget, moved: Progress) -> None:
        self._owner, self._moved = owner, moved
        self._ticket, self._told = 0, 0.0

    def start(self, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        """`work` runs on the thread; `done` and `moved` run on the screen's own."""
        ticket = self._ticket = self._ticket + 1
        self._told = 0.0

        def job() -> None:
            with suppress(_UnwantedError):
                self._tell(ticket, done, work(lambda share: self._progress(ticket, share)))

        self._owner.run_worker(job, thread=True)

    def _progress(self, ticket: int, share: float) -> None:
        if ticket != self._ticket or get_current_worker().is_cancelled:
            raise _UnwantedError
        if share >= self._told + _STEP:
            self._told = share
            self._tell(ticket, self._moved, share)

    def _tell(self, ticket: int, call: Callable[[Any], object], value: object) -> None:
        def deliver() -> None:
            if ticket == self._ticket:
                call(value)

        self._owner.call_later(deliver)
