"""When a style uses a power that is on `auto`."""

from chase.engine.action import Choice, Situation
from chase.engine.actions.powers import can_target, can_use, in_range, use
from chase.engine.state import RunnerState, Status
from chase.scenario.model import Aim, Power, Runner


def auto_power(situation: Situation) -> Choice | None:
    """The first such power that the runner can use to some purpose, on the nearest it would."""
    referee, chase, runner, *_ = situation
    for power in referee.runners[runner].powers:
        if power.auto and would_use(power, situation.state) and _is_time(situation, power):
            near = in_range(situation, power)
            wanted = [n for n in near if worth_it(power, referee.runners[n], chase.states[n])]
            if wanted:
                return use(situation, power, wanted if power.on is Aim.FOES else wanted[:1])
    return None


def trigger(power: Power) -> Power | None:
    """For a power that waits for a foe to come near: one that reaches just such foes."""
    return None if power.near is None else Power(name=power.name, on=Aim.FOES, range=power.near)


def _is_time(situation: Situation, power: Power) -> bool:
    return (reaching := trigger(power)) is None or bool(in_range(situation, reaching))


def would_use(power: Power, state: RunnerState) -> bool:
    """A style moves between uses of an unlimited power, or two runners could stand for ever."""
    must_move = power.uses is None and not (power.on is Aim.SELF and power.lasting)
    return can_use(power, state) and not (must_move and state.activity.used_power)


def worth_it(power: Power, sheet: Runner, state: RunnerState) -> bool:
    """Whether a power would do anything new to this runner."""
    if state.status is not Status.RUNNING or not (power.on is Aim.SELF or can_target(power, state)):
        return False
    if power.lasting:
        return all(effect.name != power.name for effect in state.resources.ongoing)
    return not power.heal or (state.resources.hp or 0) < (sheet.hp or 0)
