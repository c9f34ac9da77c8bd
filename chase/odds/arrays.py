"""General array tools for the odds: growing arrays, cached lookups and a hash table."""

from collections.abc import Callable, Sequence
from itertools import repeat
from random import Random
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
T = TypeVar("T")
Key = TypeVar("Key")

_MOST_CELLS = 1 << 22
_RECENT_BITS = 14
# From the standard library, since a duel has no other need to load NumPy's random numbers.
_MIXERS = np.frombuffer(Random(0).randbytes(8 * 256), "<i8") | 1


class Catalog(Generic[Key]):
    """Numbers things in the order that they are first seen."""

    def __init__(self, *first: Key) -> None:
        self.items = list(first)
        self._numbers = {item: number for number, item in enumerate(first)}

    def number(self, item: Key) -> int:
        number = self._numbers.setdefault(item, len(self.items))
        if number == len(self.items):
            self.items.append(item)
        return number


class GrowableArray:
    """An array that grows at its end."""

    def __init__(self, dtype: DTypeLike, *width: int) -> None:
        self._room = self.data = np.empty((0, *width), dtype)

    def extend(self, more: Array | list[Any]) -> None:
        had = len(self.data)
        size = had + len(more)
        if size > len(self._room):
            self._room = np.empty((max(size, 2 * had, 256), *self.data.shape[1:]), self.data.dtype)
            self._room[:had] = self.data
        self._room[had:size] = more
        self.data = self._room[:size]

    def cut(self, size: int) -> None:
        self.data = self.data[:size]


class Column:
    """One value, or a row of `width` values, for each item of a growing list, by item number."""

    def __init__(
        self, items: Sequence[T], read: Callable[[T], object], dtype: DTypeLike, *width: int
    ) -> None:
        self._items: Sequence[Any] = items
        self._read: Callable[[Any], object] = read
        self._array = GrowableArray(dtype, *width)

    def __call__(self, numbers: Array) -> Array:
        array = self._array
        if len(array.data) < len(self._items):
            array.extend(list(map(self._read, self._items[len(array.data) :])))
        # Every number is in range, and this mode skips the check.
        return array.data.take(numbers, axis=0, mode="clip")


def each_pair(work: Callable[[int, int], int], ones: Array, others: Array) -> Array:
    """`work` on two arrays, called once for each pair that differs."""
    pairs, which = np.unique(ones << 31 | others, return_inverse=True)
    done = list(map(work, (pairs >> 31).tolist(), (pairs & (1 << 31) - 1).tolist()))
    return np.array(done, np.intp)[which]


class Lookup:
    """A function of two whole numbers, applied to arrays and cached in a two-dimensional table."""

    def __init__(self, work: Callable[[int, int], int]) -> None:
        self._work = work
        self._known = np.full((256, 1), -1, np.intp)

    def __call__(self, ones: Array, others: Array | int = 0) -> Array:
        widest = others if isinstance(others, int) else int(others.max(initial=0))
        if not self._fits(int(ones.max(initial=0)), widest):
            return each_pair(self._work, *np.broadcast_arrays(ones, others))
        known, width = self._known.reshape(-1), self._known.shape[1]
        cells = ones * width + others
        found: Array = known.take(cells, mode="clip")
        if found.min(initial=0) < 0:
            # Each unknown cell keeps the last number written to it, which picks it out once.
            cells_missed = cells[found < 0]
            known[cells_missed] = claims = -1 - np.arange(len(cells_missed))
            for cell in cells_missed[known[cells_missed] == claims].tolist():
                known[cell] = self._work(*divmod(cell, width))
            found = known.take(cells, mode="clip")
        return found

    def _fits(self, row: int, column: int) -> bool:
        rows, width = self._known.shape
        if row >= rows or column >= width:
            shape = max(rows, 1 << row.bit_length()), max(width, 1 << column.bit_length())
            if shape[0] * shape[1] > _MOST_CELLS:
                return False
            known = np.full(shape, -1, np.intp)
            known[:rows, :width] = self._known
            self._known = known
        return True


def fingerprints(rows: Array, salt: int = 0) -> Array:
    """A 64-bit hash of each column. Among a million, two collide once in 30 million times."""
    prints: Array = np.einsum("i,ij->j", _MIXERS[1 : len(rows) + 1], rows)
    prints += ((salt + 1) * int(_MIXERS[0]) + 2**63) % 2**64 - 2**63
    return prints


class ColumnCache:
    """Remembers a number for each distinct column of keys."""

    def __init__(self) -> None:
        self._known: dict[int, int] = {}
        # The latest to be asked for, by the top bits of their fingerprints, need no Python loop.
        self._prints, self._numbers = np.zeros((2, 1 << _RECENT_BITS), np.int64)

    def __call__(self, keys: Array, work: Callable[[int], tuple[int, bool]]) -> Array:
        """`work` gets a column's index, and gives its number and whether the key alone fixes it."""
        known, prints = self._known, fingerprints(keys)
        slots = prints >> 64 - _RECENT_BITS
        found: Array = self._numbers[slots]
        if not len(missed := (self._prints[slots] != prints).nonzero()[0]):
            return found
        wanted = prints[missed].tolist()
        found[missed] = numbers = np.fromiter(map(known.get, wanted, repeat(-1)), np.intp)
        hits = missed[numbers >= 0]
        self._prints[slots[hits]], self._numbers[slots[hits]] = prints[hits], found[hits]
        for nth in (numbers < 0).nonzero()[0].tolist():
            if (number := known.get(wanted[nth])) is None:
                number, fixed = work(missed[nth])
                if fixed:
                    known[wanted[nth]] = number
            found[missed[nth]] = number
        return found


class Numbering:
    """A hash table that numbers fingerprints in the order that they are first seen."""

    def __init__(self) -> None:
        self.count = 0
        self._clear(13)

    def __call__(self, prints: Array) -> tuple[Array, Array]:
        """Each one's number, and where in `prints` the new ones are, in order."""
        if 3 * self.count + 2 * len(prints) > len(self._prints):
            self._rebuild((6 * self.count + 2 * len(prints)).bit_length())
        slots = self._slots(prints)
        new = (self._numbers.take(slots) < 0).nonzero()[0]
        taken = slots[new]
        self._numbers[taken] = new
        new = new[self._numbers.take(taken) == new]
        self._numbers[slots[new]] = np.arange(self.count, self.count + len(new))
        self.count += len(new)
        return self._numbers.take(slots), new

    def cut(self, count: int) -> None:
        """Forget all but the first so many."""
        self.count = count
        self._rebuild(max(13, (4 * count).bit_length()))

    def _clear(self, bits: int) -> None:
        self._bits = bits
        self._prints = np.zeros(1 << bits, np.int64)
        self._numbers = np.full(1 << bits, -1, np.int32)

    def _rebuild(self, bits: int) -> None:
        kept = ((self._numbers >= 0) & (self._numbers < self.count)).nonzero()[0]
        prints, numbers = self._prints[kept], self._numbers[kept]
        self._clear(bits)
        self._numbers[self._slots(prints)] = numbers

    def _slots(self, prints: Array) -> Array:
        table, mask = self._prints, len(self._prints) - 1
        slots: Array = (prints >> 64 - self._bits) & mask
        tried, lost = slots, None
        while len(prints):
            held = table.take(tried)
            table[tried] = np.where(held, held, prints)
            missed = (table.take(tried) != prints).nonzero()[0]
            lost, prints = missed if lost is None else lost[missed], prints[missed]
            slots[lost] = tried = (tried[missed] + (prints >> 8 | 1)) & mask
        return slots


def runs(firsts: Array, counts: Array) -> tuple[Array, Array]:
    """The ranges `first` to `first + count`, joined into one array, and the range of each item."""
    which = np.arange(len(counts)).repeat(counts)
    shifts = firsts + counts - counts.cumsum()
    return np.arange(len(which)) + shifts.take(which), which
