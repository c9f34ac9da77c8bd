"""The BTS jump system, the Power Leap, in which strength sets the distance."""

from fractions import Fraction

from rules.bts.rolls import base_target, percentage, skill, weather_penalty
from rules.check import Check, Term, falling_dice
from rules.figures import HALF, Number, figure
from rules.jump import Attempt, Descent, Jump, Reach, Surface
from rules.sheet import Sheet

RUNUP = 10
"""The feet needed for a running leap."""
VAULT = 8
"""The height that anyone may try with a leap roll."""
EXTRA_FEET = 3
"""The feet that a leap roll can add to a sure leap."""
FREE_DROP = 10
"""The most feet that can be dropped without damage."""


def power_leap(sheet: Sheet, *, running: bool = True) -> Reach:
    """How far and how high a character leaps with no roll. A standing leap is half."""
    strength = Fraction(sheet.physical_strength * (3 if sheet.supernatural else 1))
    across = strength / 2 if sheet.leap_across is None else sheet.leap_across
    up = strength / 4 if sheet.leap is None else sheet.leap
    share = 1 if running else HALF
    return Reach(across * share, up * share)


class PowerLeap:
    title = "BTS Power Leap"
    charges = False

    def attempt(self, sheet: Sheet, jump: Jump) -> Attempt:
        running = not jump.backward and (jump.runup is None or jump.runup >= RUNUP)
        leap = power_leap(sheet, running=running)
        manner = "running leap" if running else "standing leap"
        reach = f"A {manner} goes {figure(leap.up)} ft up and {figure(leap.across)} ft across"

        def answer(why: str, *checks: Check, impossible: bool = False) -> Attempt:
            summary = f"{reach}: {why}."
            return Attempt(manner=manner, summary=summary, checks=checks, impossible=impossible)

        if jump.width > leap.across + EXTRA_FEET:
            widest = figure(leap.across + EXTRA_FEET)
            return answer(f"even a roll will not clear over {widest} ft", impossible=True)
        if jump.height <= leap.up and jump.width <= leap.across:
            return answer("that clears it with no roll")
        roll = percentage(
            "leap",
            sheet,
            base_target(sheet),
            weather_penalty(jump.weather),
            Term(jump.modifier, "for this obstacle"),
        )
        vault = max(VAULT, leap.up + EXTRA_FEET)
        if jump.height <= vault:
            return answer("to go further takes a Leap roll", roll)
        highest = max(vault, 2 * leap.up + EXTRA_FEET)
        if jump.height > highest:
            return answer(
                f"even a roll will not get higher than {figure(highest)} ft", impossible=True
            )
        if climbing := skill(sheet, "climbing"):
            return answer("this takes a Leap roll to get a hold, and then Climbing", roll, climbing)
        return answer(
            f"anything over {figure(vault)} ft high needs the Climbing skill", impossible=True
        )

    def descent(self, sheet: Sheet, feet: Number, landing: tuple[Surface, ...]) -> Descent:
        return Descent(falling_dice(feet) if feet > FREE_DROP else 0)
