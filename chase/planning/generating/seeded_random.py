"""Random choices and rounding that give the same result on every machine."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from random import Random
from typing import TypeVar

T = TypeVar("T")

_GRAIN = 10_000
# Chances are products of round figures, so they can lie on a round boundary but not on this one.
_OFFSET = 0.0318309886


class SeededRandom:
    """Only `random()` is used, since Python promises the same sequence for no other method."""

    def __init__(self, seed: int, purpose: str) -> None:
        self._random = Random(f"{purpose}/{seed}").random

    def pick(self, among: Sequence[T]) -> T:
        return among[int(self._random() * len(among))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())


def steady(value: float) -> Fraction:
    """Round to four places, so that floating-point noise cannot change a comparison."""
    return Fraction(round(value * _GRAIN + _OFFSET), _GRAIN)
