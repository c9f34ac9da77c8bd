"""Telling the caller how far the work has got."""

from collections.abc import Iterator
from contextlib import contextmanager

from chase.odds.results import Progress


class ProgressMeter:
    """Reports the share of a job that is done to a callback. The share never goes down."""

    def __init__(self, progress: Progress | None = None) -> None:
        self.progress = progress
        self._done, self._low, self._high = 0.0, 0.0, 1.0

    def tick(self, share: float = 0.0) -> None:
        """Report that this share of the present part is done."""
        if self.progress:
            self._done = max(self._done, self._low + min(1.0, share) * (self._high - self._low))
            self.progress(self._done)

    @contextmanager
    def part(self, share: float) -> Iterator[None]:
        """A part of the work that takes this share of what is left."""
        low, high = self._low, self._high
        self._low = max(low, self._done)
        self._high = self._low + share * (high - self._low)
        try:
            yield
            self.tick(1.0)
        finally:
            self._low, self._high = low, high
