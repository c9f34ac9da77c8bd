"""How often a solo player has met each theme, piece and line, so that the rarest can come first."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar
from zlib import crc32

from attrs import field, frozen

T = TypeVar("T")

MOST_KEPT = 4000
"""About twice the number of names and lines that are bundled."""


@frozen
class Seen:
    """A count for each name or line, under a checksum of its words. The latest met come last."""

    counts: dict[str, int] = field(factory=dict, hash=False)

    def times(self, words: str) -> int:
        return self.counts.get(_checksum(words), 0)

    def least(self, items: Iterable[T], words: Callable[[T], str] = str) -> list[T]:
        """Those of the items that have been seen least, in their own order."""
        counted = [(self.times(words(item)), item) for item in items]
        fewest = min((times for times, _ in counted), default=0)
        return [item for times, item in counted if times == fewest]

    def plus(self, met: Iterable[str]) -> "Seen":
        """The record with these counted once more each. When it is full, the oldest are dropped."""
        counts = dict(self.counts)
        for key in map(_checksum, met):
            counts[key] = counts.pop(key, 0) + 1
        return Seen(dict(list(counts.items())[-MOST_KEPT:]))


@lru_cache(maxsize=MOST_KEPT)
def _checksum(words: str) -> str:
    return f"{crc32(words.encode(errors='replace')):08x}"


NOTHING_SEEN = Seen()
