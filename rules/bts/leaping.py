"""The Power Leap."""

from fractions import Fraction

from rules.bts.rolls import base, percentage, skill, wet
from rules.check import Check, Term, falling_dice
from rules.figures import HALF, Number, figure
from rules.jump import Attempt, Descent, Jump, Reach, Surface
from rules.sheet import Sheet

RUNUP = 10
VAULT = 8
STRETCH = 3
FREE_DROP = 10


def power_leap(sheet: Sheet, *, running: bool = True) -> Reach:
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

        if jump.width > leap.across + STRETCH:
            return answer(f"{figure(leap.across + STRETCH)} ft is the widest", impossible=True)
        if jump.height <= leap.up and jump.width <= leap.across:
            return answer("that is enough")
        roll = percentage(
            "leap", sheet, base(sheet), wet(jump.weather), Term(jump.modifier, "here")
        )
        vault = max(VAULT, leap.up + STRETCH)
        if jump.height <= vault:
            return answer("the rest takes a leap roll", roll)
        highest = max(vault, 2 * leap.up + STRETCH)
        if jump.height > highest:
            return answer(f"{figure(highest)} ft is the highest", impossible=True)
        if climbing := skill(sheet, "climbing"):
            return answer("it takes a leap roll to get a hold, then Climbing", roll, climbing)
        return answer(f"over {figure(vault)} ft needs the Climbing skill", impossible=True)

    def descent(self, sheet: Sheet, feet: Number, landing: tuple[Surface, ...]) -> Descent:
        return Descent(falling_dice(feet) if feet > FREE_DROP else 0)
