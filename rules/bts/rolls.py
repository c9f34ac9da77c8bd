"""What BTS rolls share: the base, pressure and the 1–98 limit; and the strike and the dodge."""

from rules.check import Check, Dice, Term, percentile, telling, total
from rules.conditions import Weather
from rules.figures import figure
from rules.sheet import Sheet

LIMITS = (1, 98)
HEAVY = (Weather.HEAVY_RAIN, Weather.SPRINKLERS, Weather.FLOODED)


def base(sheet: Sheet) -> Term:
    """The book says to roll under the sum, so the target is one less."""
    ps, pp = sheet.physical_strength, sheet.physical_prowess
    best = f"P.S. {ps}" if ps >= pp else f"P.P. {pp}"
    return Term(
        max(ps, pp) + sheet.speed + sheet.level - 1,
        f"base ({best} + Spd {figure(sheet.speed)} + level {sheet.level} − 1)",
    )


def wet(weather: Weather) -> Term:
    return Term(0 if weather is Weather.DRY else -20 if weather in HEAVY else -10, weather.words)


def percentage(name: str, sheet: Sheet, first: Term, *rest: Term) -> Check:
    return percentile(name, (first, *telling(*rest, Term(sheet.pressure, "pressure"))), LIMITS)


def skill(sheet: Sheet, name: str, *modifiers: Term) -> Check | None:
    """A roll at a skill, or None where the sheet lacks it."""
    if not (rating := sheet.skills.get(name)):
        return None
    return percentage(name, sheet, Term(rating, "skill"), *modifiers)


def flat_chance(sheet: Sheet, name: str, chance: int) -> Check:
    return percentage(name, sheet, Term(chance, "chance"))


def d20(sheet: Sheet, bonus: int) -> tuple[Dice, tuple[Term, ...]]:
    """A d20 with a bonus, less 1 for each full −5 of pressure, and the sum that says so."""
    terms = telling(Term(bonus, "bonus"), Term(-(-sheet.pressure // 5), "pressure"))
    return Dice(1, 20, int(total(terms))), terms


def strike(sheet: Sheet) -> Check:
    """A pursuer's grab. It has no target of its own, but sets the one for the dodge."""
    dice, terms = d20(sheet, sheet.strike)
    return Check("strike", dice, None, high=True, bonus_terms=terms)


def d20_dodge(sheet: Sheet, against: int) -> Check:
    """A dodge against a strike's total. A tie goes to the dodger."""
    dice, terms = d20(sheet, sheet.dodge_bonus or 0)
    return Check("dodge", dice, against, (Term(against, "the strike"),), True, terms)
