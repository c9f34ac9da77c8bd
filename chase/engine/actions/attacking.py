"""Turning to shoot or strike at a foe."""

from collections.abc import Iterator

from chase.engine.action import ActionKind, Choice, Situation, trying
from chase.engine.actions.powers import can_target, landing
from chase.scenario.model import Aim, Power
from chase.scenario.quantities import dice
from rules.bts.rolls import TO_HIT
from rules.check import Dice


def _offer(situation: Situation) -> Iterator[Choice]:
    """The situation's `detail` is the damage, as dice or as a number."""
    referee, chase, runner, seen, _, given = situation
    damage = Dice(0, 1, int(given)) if given.isdecimal() else dice(given) if given else None
    strike = referee.runners[runner].strike
    blow = Power(name="attack", on=Aim.FOE, strike=strike, damage=damage, lose=1)
    for foe in referee.foes_of(runner) if situation.state.ready else ():
        if foe in seen and can_target(blow, chase.states[foe]):
            rolls = landing(referee.scenario, runner, blow, foe)
            yield trying(ATTACK, situation.state, rolls, foe, given)


ATTACK = ActionKind(
    name="attack",
    label="Attack $target",
    rule=f"An attack on a foe in sight hits on {TO_HIT} or more, with a d20 and the strike bonus."
    " A hit does its damage, and costs the target an action.",
    key="a",
    pose="shoot",
    offer=_offer,
    catches=False,
)
