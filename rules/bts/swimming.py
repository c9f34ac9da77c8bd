"""Swimming speed, and how much a swimmer can carry or tow."""

from fractions import Fraction

from attrs import frozen

from rules.bts.rolls import skill
from rules.check import Check
from rules.pace import MELEE, Pace, action_seconds
from rules.sheet import Sheet

USUAL_WEIGHT = Fraction(150)


@frozen
class Stroke:
    """A swimming rate: `careful` feet an action, or `flat_out` feet on passing `check`."""

    careful: Fraction
    flat_out: Fraction
    check: Check | None


def swimming_speed(sheet: Sheet) -> Fraction:
    """The feet swum flat out in a melee, slowed by whatever is towed."""
    free = Fraction(sheet.physical_strength * 9) if sheet.swim is None else sheet.swim
    return free * towing_share(sheet, sheet.tow)


def stroke(sheet: Sheet, pace: Pace) -> Stroke:
    full = swimming_speed(sheet) * action_seconds(sheet, pace) / MELEE
    check = skill(sheet, "swimming")
    return Stroke(full / (2 if check else 4), full, check)


def carrying_limit(sheet: Sheet) -> int:
    """The most pounds that a character can carry on land."""
    strength = sheet.physical_strength
    return strength * (
        50 if sheet.supernatural and strength >= 18 else 20 if strength >= 17 else 10
    )


def deadweight(sheet: Sheet) -> Fraction:
    """The most pounds that a swimmer bears without going under."""
    return Fraction(carrying_limit(sheet), 7)


def goes_under(sheet: Sheet) -> bool:
    """Whether the character's load is too heavy to swim with."""
    return (sheet.load or 0) > deadweight(sheet)


def tows_freely(sheet: Sheet) -> Fraction:
    """The most floating pounds that cost no speed: twice the swimmer's weight."""
    return 2 * (sheet.weight or USUAL_WEIGHT)


def towing_share(sheet: Sheet, pounds: Fraction) -> Fraction:
    """Speed is halved for each doubling, or part of one, beyond what is towed freely."""
    share, limit = Fraction(1), tows_freely(sheet)
    while pounds > limit:
        share, limit = share / 2, limit * 2
    return share
