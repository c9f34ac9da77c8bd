"""Whole units of distance and time, fine enough that no stride or action is ever rounded."""

from fractions import Fraction
from math import lcm

from chase.scenario import limits
from rules.figures import Number

SECOND = lcm(*range(1, limits.ACTIONS + 1))
# An eighth of any stride, any millimetre and any hundredth of a foot are all whole.
FOOT = SECOND * 8 * 127 * 5


def units(feet: Number) -> int:
    return round(feet * FOOT)


def feet(distance: int) -> Fraction:
    return Fraction(distance, FOOT)
