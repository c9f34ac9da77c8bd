"""How many seconds an action takes, and how far a runner goes in one."""

from enum import StrEnum
from fractions import Fraction
from typing import TypeVar

from attrs import evolve

from rules.sheet import Sheet

# Each is in seconds.
MELEE = 15
SEGMENT = 6
ROUND = 60

FASTEST = 1_000
"""No effect takes Spd past this."""

AnySheet = TypeVar("AnySheet", bound=Sheet)


class Pace(StrEnum):
    """Whose turns are used: actions in a BTS melee, or AD&D segments."""

    BTS = "bts"
    ADND = "adnd"


def action_seconds(sheet: Sheet, pace: Pace) -> Fraction:
    return Fraction(SEGMENT) if pace is Pace.ADND else Fraction(MELEE, sheet.actions)


def stride(sheet: Sheet, pace: Pace) -> Fraction:
    """The feet that a runner covers in one action, flat out."""
    return sheet.movement * 3 if pace is Pace.ADND else sheet.speed * MELEE / sheet.actions


def actions_lost(sheet: Sheet, pace: Pace, seconds: int) -> int:
    """The whole actions that so many seconds take up, rounded up."""
    return -(-seconds // action_seconds(sheet, pace))


def with_speed(sheet: AnySheet, change: str) -> AnySheet:
    """The sheet with a new Spd such as "44", or one changed by "+10", "-5" or "x2"."""
    amount = Fraction(change.removeprefix("x"))
    speed = {"x": sheet.speed * amount, "+": sheet.speed + amount, "-": sheet.speed + amount}
    spd = max(1, min(FASTEST, round(speed.get(change[0], amount))))
    return evolve(sheet, spd=spd, move=sheet.movement * spd / sheet.speed)
