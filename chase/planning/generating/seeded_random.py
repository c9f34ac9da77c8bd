"""Random choices and rounding that give the same result on every machine."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import TypeVar

T = TypeVar("T")

_GRAIN = 10_000
# Chances are often round numbers, so the point at which rounding goes up is moved off them.
_OFFSET = 0.0318309886


class SeededRandom:
    """Random choices that are the same for one seed and purpose on every Python.

    They use only `random()`, since no other method's sequence is guaranteed.
    """

    def __init__(self, seed: int, purpose: str) -> None:
        self._random = Random(f"{purpose}/{seed}").random

    def pick(self, among: Sequence[T]) -> T:
        return among[int(self._random() * len(among))]

    def weighted(self, among: Sequence[tuple[float, T]]) -> T:
        """One of some items, each given after its chance."""
        limits = list(accumulate(chance for chance, _ in among))
        return among[min(bisect(limits, self._random()), len(among) - 1)][1]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())


def round_stably(value: float) -> Fraction:
    """Round to four places, so that floating-point noise cannot change a comparison."""
    return Fraction(round(value * _GRAIN + _OFFSET), _GRAIN)
