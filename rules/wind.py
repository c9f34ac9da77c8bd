"""Wind, an optional rule: points to spend on speed or care, and to win back by easing off."""

from fractions import Fraction

from rules.sheet import Sheet

SPRINT = Fraction(3, 2)
"""The strides that a sprint covers."""
BREATHER = Fraction(1, 2)
"""The most of a stride that a runner can cover while it catches its breath."""
FOCUS = 30


def starting_wind(sheet: Sheet) -> int:
    """A quarter of P.E., from 1 to 5. A sheet with no P.E. has 3."""
    return max(1, min(5, sheet.pe // 4)) if sheet.pe else 3
