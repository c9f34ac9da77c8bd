"""Drawing lots, and reading floats, in ways that come out the same on every machine."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from random import Random
from typing import TypeVar

T = TypeVar("T")

_GRAIN = 10_000
# Chances are products of round figures, so they can lie on a round boundary but not on this one.
_ASKEW = 0.0318309886


class SeededRandom:
    """Only `random()` is used, since Python promises the same sequence for no other method."""

    def __init__(self, seed: int, purpose: str) -> None:
        self._random = Random(f"{purpose}/{seed}").random

    def pick(self, among: Sequence[T]) -> T:
        return among[int(self._random() * len(among))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())


def steady(value: float) -> Fraction:
    """To four places, so that noise in the last bits cannot turn a comparison."""
    return Fraction(round(value * _GRAIN + _ASKEW), _GRAIN)
