"""How many seconds an action takes, and how far a runner goes in one."""

from enum import StrEnum
from fractions import Fraction

from rules.sheet import Sheet

# Each is in seconds.
MELEE = 15
SEGMENT = 6
ROUND = 60


class Pace(StrEnum):
    """Whose turns are used: actions in a BTS melee, or AD&D segments."""

    BTS = "bts"
    ADND = "adnd"


def action_seconds(sheet: Sheet, pace: Pace) -> Fraction:
    return Fraction(SEGMENT) if pace is Pace.ADND else Fraction(MELEE, sheet.actions)


def stride(sheet: Sheet, pace: Pace) -> Fraction:
    """The feet that a runner covers in one action, flat out."""
    return sheet.move * 3 if pace is Pace.ADND else sheet.speed * MELEE / sheet.actions


def actions_lost(sheet: Sheet, pace: Pace, seconds: int) -> int:
    """The whole actions that so many seconds take up, rounded up."""
    return -(-seconds // action_seconds(sheet, pace))
