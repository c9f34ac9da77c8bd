"""Saving against a Horror Factor, when the runner that has it shows itself."""

from attrs import frozen

from chase.engine.action import ActionKind
from chase.engine.effects import Consequence, Effect
from chase.engine.roll_tree import Tree, branch
from chase.engine.state import IN_PLAY, Pending, RunnerState
from chase.scenario.model import Outcome, Runner, Scenario
from rules.bts.rolls import saving_throw

FACE_HORROR = ActionKind(
    name="horror",
    label="Save against horror",
    rule="When a horror shows itself, each of its foes rolls a d20 and adds any bonus. Anyone who"
    " rolls under the Horror Factor loses their next action. Nobody rolls twice against the same"
    " Horror Factor.",
    pose="cower",
    free=True,
    moves=False,
    noisy=False,
)


def showing_itself(scenario: Scenario, runner: int) -> tuple[Effect, ...]:
    """What follows when a runner is first seen."""
    sheet = scenario.runners[runner]
    foes = scenario.on(sheet.side.other) if sheet.horror_factor else []
    return _Seen(runner), *(_Horrify(foe, sheet.name, sheet.horror_factor or 0) for foe in foes)


def horror_save(sheet: Runner, runner: int, horror: Runner) -> Tree[Consequence]:
    check = saving_throw(sheet, horror.horror_factor or 0, "Horror Factor", sheet.horror_save)
    return branch(check, Consequence(), Consequence((_Freeze(runner),), Outcome.FAILED))


@frozen
class _Seen:
    runner: int

    def applied_to(self, state: RunnerState) -> RunnerState:
        return state.having(unseen=False)


@frozen
class _Horrify:
    """The runner has a save to make, unless it has met this number before."""

    runner: int
    source: str
    number: int

    def applied_to(self, state: RunnerState) -> RunnerState:
        has = state.resources
        if self.number in has.horrors or state.status not in IN_PLAY:
            return state
        horrors = tuple(sorted((*has.horrors, self.number)))
        return state.having(horrors=horrors, pending=(*has.pending, Pending(self.source)))


@frozen
class _Freeze:
    runner: int

    def applied_to(self, state: RunnerState) -> RunnerState:
        if state.activity.held:
            return state
        return state.doing(stall=state.activity.stall + 1, frozen=True)
