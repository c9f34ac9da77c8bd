"""Writing the powers of solo play, whose distances are in the hero's strides."""

from fractions import Fraction
from typing import Any

from attrs import evolve

from chase.scenario.model import Aim, Power, Runner
from rules.pace import Pace, stride

FLIGHT = 1
"""Stands for the hero's Spd, as a power's `fly`."""
_ROUND = 5


def on_self(name: str, text: str, near: float | None = None, **keys: Any) -> Power:
    """A power for its own user. It works once and takes no action, unless `keys` say otherwise."""
    strides = None if near is None else Fraction(near)
    return Power(name=name, text=text, near=strides, **{"actions": 0, "uses": 1, **keys})


def on_foe(name: str, text: str, strides: float, **keys: Any) -> Power:
    """The same, for a foe within so many strides."""
    return evolve(on_self(name, text, **keys), on=Aim.FOE, range=Fraction(strides))


def fitted(power: Power, hero: Runner) -> Power:
    """The power with its distances in round numbers of feet, and any flight at the hero's Spd."""

    def feet(strides: Fraction | None) -> Fraction | None:
        if strides is None:
            return None
        return Fraction(_ROUND * max(1, round(strides * stride(hero, Pace.BTS) / _ROUND)))

    return evolve(
        power, range=feet(power.range), near=feet(power.near), fly=power.fly and round(hero.speed)
    )
