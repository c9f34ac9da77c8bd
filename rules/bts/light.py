"""Perception rolls in each light, and the penalty for running after failing one."""

from rules.bts.rolls import d20
from rules.check import Check, Term, effective
from rules.conditions import Light
from rules.sheet import Sheet, Vision

# Perception unaided, Perception with a flashlight, and the running penalty for failing it.
_POOR = (14, 10, -10)
_TABLE: dict[Light, tuple[int | None, int, int]] = {
    Light.DAY: (8, 8, 0),
    Light.DUSK: _POOR,
    Light.DAWN: _POOR,
    Light.FOG: _POOR,
    Light.NIGHT: (17, 14, -20),
    Light.BLACK: (None, 17, -30),
}
_ALWAYS = {Vision.NIGHT_VISION: Light.DAY, Vision.BLIND: Light.BLACK}
_AIDS = {Vision.FLASHLIGHT: " with a flashlight", Vision.NIGHT_VISION: " with night vision"}


def as_seen(light: Light, vision: Vision) -> Light:
    """The light as it counts for this vision: night vision makes it day, and blindness black."""
    return _ALWAYS.get(vision, light)


def perception(sheet: Sheet, light: Light, cover: int = 0) -> Check | None:
    """The roll to see in this light, or None where there is no seeing at all."""
    unaided, aided, _ = _TABLE[as_seen(light, sheet.vision)]
    needed = aided if sheet.vision is Vision.FLASHLIGHT else unaided
    if needed is None:
        return None
    aid = _AIDS.get(sheet.vision, "")
    terms = effective(Term(needed, f"to see {light.when}{aid}"), Term(cover, "for cover"))
    dice, bonus = d20(sheet, sheet.perception)
    return Check("perception", dice, needed + cover, terms, high=True, bonus_terms=bonus)


def unseen_penalty(light: Light, vision: Vision) -> Term:
    """The penalty for running on after a failed Perception."""
    light = as_seen(light, vision)
    return Term(_TABLE[light][2], f"for running blind {light.when}")
