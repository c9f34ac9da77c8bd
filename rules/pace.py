"""How long an action lasts, and how far it carries."""

from enum import StrEnum
from fractions import Fraction

from rules.sheet import Sheet

MELEE = 15
SEGMENT = 6
ROUND = 60


class Pace(StrEnum):
    BTS = "bts"
    ADND = "adnd"


def action_seconds(sheet: Sheet, pace: Pace) -> Fraction:
    return Fraction(SEGMENT) if pace is Pace.ADND else Fraction(MELEE, sheet.actions)


def stride(sheet: Sheet, pace: Pace) -> Fraction:
    """Feet covered in one action."""
    return sheet.move * 3 if pace is Pace.ADND else sheet.speed * MELEE / sheet.actions


def actions_lost(sheet: Sheet, pace: Pace, seconds: int) -> int:
    """The whole actions that so many seconds take up, rounded up."""
    return -(-seconds // action_seconds(sheet, pace))
