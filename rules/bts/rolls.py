"""The parts that all BTS rolls share, and the rolls to strike and to dodge."""

from rules.check import Check, Dice, Term, effective, percentile, total
from rules.conditions import Weather
from rules.figures import figure
from rules.sheet import Sheet

LIMITS = (1, 98)
"""The lowest and highest target that a percentage roll can have."""
VERY_WET = (Weather.HEAVY_RAIN, Weather.SPRINKLERS, Weather.FLOODED)


def base_target(sheet: Sheet) -> Term:
    """The starting target for running and leaping. The book rolls under it, hence the −1."""
    ps, pp = sheet.physical_strength, sheet.physical_prowess
    best = f"P.S. {ps}" if ps >= pp else f"P.P. {pp}"
    return Term(
        max(ps, pp) + sheet.speed + sheet.level - 1,
        f"base ({best} + Spd {figure(sheet.speed)} + level {sheet.level} − 1)",
    )


def weather_penalty(weather: Weather) -> Term:
    """The penalty for the weather."""
    return Term(0 if weather is Weather.DRY else -20 if weather in VERY_WET else -10, weather.words)


def percentage(name: str, sheet: Sheet, first: Term, *rest: Term) -> Check:
    """A d100 roll against the sum of these terms and the sheet's pressure."""
    return percentile(name, (first, *effective(*rest, Term(sheet.pressure, "pressure"))), LIMITS)


def skill(sheet: Sheet, name: str, *modifiers: Term) -> Check | None:
    """A roll at a skill, or None where the sheet lacks it."""
    if not (rating := sheet.skills.get(name)):
        return None
    return percentage(name, sheet, Term(rating, "skill"), *modifiers)


def flat_chance(sheet: Sheet, name: str, chance: int) -> Check:
    """A d100 roll against a fixed chance, changed only by pressure."""
    return percentage(name, sheet, Term(chance, "chance"))


def d20(sheet: Sheet, bonus: int) -> tuple[Dice, tuple[Term, ...]]:
    """A d20 with a bonus, less 1 for each full −5 of pressure, and the terms of that sum."""
    terms = effective(Term(bonus, "bonus"), Term(-(-sheet.pressure // 5), "pressure"))
    return Dice(1, 20, int(total(terms))), terms


def strike(sheet: Sheet) -> Check:
    """A pursuer's roll to grab. It cannot fail: its total is the target for the dodge."""
    dice, terms = d20(sheet, sheet.strike)
    return Check("strike", dice, None, high=True, bonus_terms=terms)


def d20_dodge(sheet: Sheet, against: int) -> Check:
    """A dodge against a strike's total. A tie goes to the dodger."""
    dice, terms = d20(sheet, sheet.dodge_bonus or 0)
    return Check("dodge", dice, against, (Term(against, "the strike"),), True, terms)
