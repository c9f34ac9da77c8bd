"""Rolls that a runner must make before anyone acts: against a horror, or a power used on many."""

from attrs import frozen

from chase.engine.action import Choice, trying
from chase.engine.actions.horror_factor import FACE_HORROR, horror_save
from chase.engine.actions.powers import FACE_POWER, landing
from chase.engine.effects import Consequence
from chase.engine.roll_tree import Tree, mapped
from chase.engine.state import Pending, RunnerState
from chase.engine.track import Track


def facing(track: Track, runner: int, state: RunnerState) -> Choice:
    """The only choice of a runner that owes a roll. It takes no time."""
    pending = state.resources.pending[0]
    kind, source = FACE_POWER if pending.power else FACE_HORROR, track.numbers[pending.source]
    return trying(kind, state, rolls_for(track, runner, pending), source, pending.power)


def rolls_for(track: Track, runner: int, pending: Pending) -> Tree[Consequence]:
    scenario, source = track.scenario, track.numbers[pending.source]
    if pending.power:
        power = next(p for p in scenario.runners[source].powers if p.name == pending.power)
        rolls = landing(scenario, source, power, runner)
    else:
        rolls = horror_save(scenario.runners[runner], runner, scenario.runners[source])
    return mapped(rolls, lambda it: it._replace(effects=(*it.effects, _Faced(runner))))


@frozen
class _Faced:
    runner: int

    def applied_to(self, state: RunnerState) -> RunnerState:
        return state.having(pending=state.resources.pending[1:])
