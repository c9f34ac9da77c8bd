"""Turning to shoot or strike at a foe."""

from collections.abc import Iterator

from chase.engine.action import ActionKind, Choice, Situation, trying
from chase.engine.actions.powers import can_target, landing
from chase.engine.effects import Consequence
from chase.scenario.model import Aim, Outcome, Power
from chase.scenario.quantities import dice
from rules.bts.rolls import TO_HIT
from rules.check import Dice

MISS = "miss"
"""In place of the damage: the GM says that an attack misses, though no roll could."""


def damage_of(text: str) -> Dice | None:
    """Read damage given as dice or as a number. Raises ValidationError."""
    if text.isdecimal():
        return Dice(0, 1, int(text))
    return dice(text) if text else None


def _offer(situation: Situation) -> Iterator[Choice]:
    """The situation's `detail` is the damage, as dice or as a number."""
    referee, chase, runner, seen, _, given = situation
    damage = None if given == MISS else damage_of(given)
    strike = referee.runners[runner].strike
    blow = Power(name="attack", on=Aim.FOE, strike=strike, damage=damage, lose=1)
    for foe in referee.foes_of(runner) if situation.state.ready else ():
        if foe in seen and can_target(blow, chase.states[foe]):
            rolls = landing(referee.scenario, runner, blow, foe)
            missed = Consequence(outcome=Outcome.FAILED)
            yield trying(ATTACK, situation.state, missed if given == MISS else rolls, foe, given)


ATTACK = ActionKind(
    name="attack",
    label="Attack $target",
    rule=f"An attack on a foe in sight hits on {TO_HIT} or more, with a d20 and the strike bonus."
    " A hit does its damage, and costs the target an action.",
    key="k",
    pose="shoot",
    offer=_offer,
    catches=False,
)
