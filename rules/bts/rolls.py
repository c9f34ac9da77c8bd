"""The parts that all BTS rolls share, and the d20 rolls to strike, dodge and save."""

from rules.check import Check, Dice, Term, effective, percentile, total
from rules.conditions import Weather
from rules.figures import figure
from rules.sheet import Sheet

LIMITS = (1, 98)
"""The lowest and highest target that a percentage roll can have."""
TO_HIT = 8
FROM_AN_EFFECT = "from an effect"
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
    return Term(
        0 if weather is Weather.DRY else -20 if weather in VERY_WET else -10, f"for {weather.cause}"
    )


def percentage(name: str, sheet: Sheet, first: Term, *rest: Term) -> Check:
    """A d100 roll against the sum of these terms, the sheet's pressure and any bonus."""
    modifiers = effective(*rest, Term(sheet.pressure, "for pressure"))
    return percentile(name, (first, *modifiers, *bonus(sheet)), LIMITS)


def bonus(sheet: Sheet) -> tuple[Term, ...]:
    """What effects under way add to a percentage roll, in any system."""
    return (Term(sheet.bonus, FROM_AN_EFFECT),) if sheet.bonus else ()


def skill(sheet: Sheet, name: str, *modifiers: Term) -> Check | None:
    """A roll at a skill, or None where the sheet lacks it."""
    if not (rating := sheet.skills.get(name)):
        return None
    return percentage(name, sheet, Term(rating, "for the skill"), *modifiers)


def flat_chance(sheet: Sheet, name: str, chance: int) -> Check:
    """A d100 roll against a fixed chance, changed only by pressure."""
    return percentage(name, sheet, Term(chance, "chance"))


def d20(sheet: Sheet, plus: int) -> tuple[Dice, tuple[Term, ...]]:
    """A d20 with a bonus, less 1 for each full −5 of pressure, and the terms of that sum."""
    terms = effective(Term(plus, "from the sheet"), Term(-(-sheet.pressure // 5), "for pressure"))
    return Dice(1, 20, int(total(terms))), terms


def strike(sheet: Sheet) -> Check:
    """A pursuer's roll to grab. It cannot fail: its total is the target for the dodge."""
    dice, terms = d20(sheet, sheet.strike)
    return Check("strike", dice, None, high=True, bonus_terms=terms)


def d20_dodge(sheet: Sheet, against: int) -> Check:
    """A dodge against a strike's total. A tie goes to the dodger."""
    dice, terms = d20(sheet, sheet.dodge_bonus or 0)
    return Check("dodge", dice, against, (Term(against, "to match the strike"),), True, terms)


def attack(sheet: Sheet, plus: int) -> Check:
    """A roll to hit with a weapon or a power."""
    dice, terms = d20(sheet, plus)
    return Check("attack", dice, TO_HIT, (Term(TO_HIT, "to hit"),), True, terms)


def saving_throw(sheet: Sheet, needed: int, against: str, plus: int = 0) -> Check:
    """A d20 that resists a power or a Horror Factor."""
    dice, terms = d20(sheet, plus)
    return Check("save", dice, needed, (Term(needed, f"against {against}"),), True, terms)
