"""A runner's sheet as its gear, its effects and the friend that it carries have changed it."""

from collections.abc import Iterable
from fractions import Fraction

from attrs import evolve

from chase.engine.state import Dropped, Ongoing
from chase.scenario.model import Runner
from rules.bts import strength, swimming
from rules.figures import Number
from rules.pace import with_speed
from rules.sheet import Vision


def changed(sheet: Runner, ongoing: Iterable[Ongoing], carried: Runner | None) -> Runner:
    """The sheet under some effects. A carried friend is towed in water, and lends its light."""
    if carried:
        lit = carried.vision is Vision.FLASHLIGHT and sheet.vision is Vision.NORMAL
        vision = carried.vision if lit else sheet.vision
        sheet = evolve(sheet, tow=sheet.tow + strength.weight_of(carried), vision=vision)
    for effect in ongoing:
        sheet = evolve(
            with_speed(sheet, effect.spd) if effect.spd else sheet,
            fly=effect.fly or sheet.fly,
            bonus=sheet.bonus + effect.bonus,
            vision=effect.vision or sheet.vision,
        )
    return sheet


def without(sheet: Runner, dropped: Dropped) -> Runner:
    """The sheet with the gear that is still carried."""
    if dropped & (Dropped.HELD | Dropped.LOAD):
        load = sheet.load and (sheet.load - sheet.held)
        sheet = evolve(sheet, hands=0, held=Fraction(0), load=load)
    if dropped & Dropped.EXCESS and sheet.load:
        sheet = evolve(sheet, load=min(sheet.load, swimming.deadweight(sheet)))
    if dropped & Dropped.LOAD and sheet.load:
        sheet = evolve(sheet, load=Fraction(0))
    return sheet


def stride_share(sheet: Runner, burden: Number, dropped: Dropped) -> Number:
    """How much of its stride a runner keeps, under a friend's weight and the gear it still has."""
    return strength.laden_share(without(sheet, dropped), burden)
