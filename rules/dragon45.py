"""Kevin Thompson's percentile jumps, from Dragon #45."""

from math import atan2, degrees

from rules.bts.rolls import bonus
from rules.check import Check, Term, effective, falling_dice, percentile, total
from rules.figures import Number, figure
from rules.jump import Attempt, Descent, Jump, Surface
from rules.sheet import Class, Race, Sheet

LIMITS = (0, 100)
STEEP = 25
"""The slope, in degrees, from which a jump counts as steeply up or down."""
LONGEST_RUNUP = 20
"""The most feet of run-up that add to the save."""
RACES = {Race.ELF: 10, Race.HALFLING: -10, Race.DWARF: -5, Race.GNOME: -5}
CLASSES = {
    Class.MAGIC_USER: -10,
    Class.ILLUSIONIST: -10,
    Class.THIEF: 20,
    Class.ASSASSIN: 20,
    Class.MONK: 20,
}
ROUGH = {Surface.UNEVEN, Surface.UNSTABLE, Surface.VERY_UNEVEN, Surface.VERY_UNSTABLE}


class Dragon45:
    """The jump system in which each jump is a percentage save, less so much for each foot."""

    title = "Dragon #45"
    charges = False

    def attempt(self, sheet: Sheet, jump: Jump) -> Attempt:
        checks = (
            *([across(sheet, jump)] if jump.width else []),
            *([upward(sheet, jump)] if jump.height else []),
        )
        saves = " and ".join(
            f"{figure(total(c.terms) // 1)}% for the jump {c.about}" for c in checks
        )
        return Attempt(
            manner="running jump" if _running_start(jump) and jump.width else "jump",
            summary=f"The save is {saves}." if checks else "There is nothing to clear.",
            checks=checks,
            impossible=any(not check.chance for check in checks),
        )

    def descent(self, sheet: Sheet, feet: Number, landing: tuple[Surface, ...]) -> Descent:
        check = _save(
            "down",
            sheet,
            Term(-5 * (feet // 2), f"for {figure(feet)} ft down"),
            Term(10 if Surface.SOFT in landing else 0, "for a soft landing"),
            Term(-15 if ROUGH.intersection(landing) else 0, "for a rough landing"),
        )
        return Descent(falling_dice(feet), check)


def across(sheet: Sheet, jump: Jump) -> Check:
    """The save to clear a jump's width."""
    distance = Term(-5 * jump.width, f"for {figure(jump.width)} ft across")
    start = Term(_running_start(jump), "for a running start")
    return _save("across", sheet, distance, start, _rough(jump), _slope(jump))


def upward(sheet: Sheet, jump: Jump) -> Check:
    """The save to clear a jump's height."""
    height = Term(-10 * jump.height, f"for {figure(jump.height)} ft up")
    return _save("up", sheet, height, _rough(jump), _slope(jump))


def _save(direction: str, sheet: Sheet, *terms: Term) -> Check:
    lines = effective(Term(100, "to start"), *_jumper(sheet), *terms, *bonus(sheet))
    return percentile("jump", lines, LIMITS, direction)


def _jumper(sheet: Sheet) -> list[Term]:
    """The modifiers that come from the character's sheet."""
    strength, dexterity = sheet.adnd_strength, sheet.dexterity
    terms = [
        Term(10 * _outside(strength, 9, 12), f"for STR {strength}"),
        Term(5 * _outside(dexterity, 9, 12), f"for DEX {dexterity}"),
        Term(RACES.get(sheet.race, 0), f"for {sheet.race} race"),
        Term(sheet.adjust45, "for the sheet’s own adjustment"),
        Term(
            -10 * sheet.hands, "with one hand full" if sheet.hands == 1 else "with both hands full"
        ),
        Term(
            -10 * sheet.missing_hands,
            "with no hands" if sheet.missing_hands > 1 else "for a missing hand",
        ),
    ]
    if sheet.classes:
        best = max(sheet.classes, key=lambda name: CLASSES.get(name, 0))
        terms.append(Term(CLASSES.get(best, 0), f"for {best} class"))
    if sheet.load is not None:
        terms.append(Term(-_outside(sheet.load, 35, 60), f"for a load of {figure(sheet.load)} lb"))
    return terms


def _outside(value: Number, low: int, high: int) -> Number:
    """How far over `high` the value is or, as a negative, how far under `low`."""
    return value - max(low, min(high, value))


def _running_start(jump: Jump) -> int:
    """The bonus for a run-up: 5 for each full 5 ft."""
    if jump.backward:
        return 0
    return 5 * (min(LONGEST_RUNUP, LONGEST_RUNUP if jump.runup is None else jump.runup) // 5)


def _rough(jump: Jump) -> Term:
    return Term(-10 if ROUGH.intersection(jump.takeoff) else 0, "for a rough take-off")


def _slope(jump: Jump) -> Term:
    steep = degrees(atan2(jump.height or jump.drop, jump.width)) >= STEEP and not jump.in_the_open
    if jump.height:
        return Term(-10 if steep else 0, "for jumping steeply up")
    return Term(10 if steep else 0, "for jumping steeply down")
