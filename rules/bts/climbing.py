"""How many feet a character climbs in an action."""

from fractions import Fraction

from attrs import frozen

from rules.bts.rolls import skill
from rules.check import Check
from rules.sheet import Sheet

PLAIN = Fraction(5, 2)
SKILLED = Fraction(5)
OUT_OF_REACH = 10
"""Feet above a pursuer at which a climber cannot be grabbed."""


@frozen
class Climb:
    """A climbing rate: `sure` feet an action, or `skilled` feet on passing `check`."""

    sure: Fraction
    skilled: Fraction
    check: Check | None = None


def climb(sheet: Sheet) -> Climb:
    if sheet.climb is not None:
        return Climb(sheet.climb, sheet.climb)
    check = skill(sheet, "climbing")
    return Climb(PLAIN, SKILLED if check else PLAIN, check)
