"""Changes that an action, a contact or a ruling makes to one runner."""

from enum import StrEnum
from typing import NamedTuple, Protocol

from attrs import frozen

from chase.engine.state import ChaseState, Ongoing, RunnerState, Status
from chase.engine.track import Track
from chase.scenario.model import Outcome, Scenario
from rules.pace import MELEE, actions_lost


class Effect(Protocol):
    """A change to one runner. It must be hashable, since the odds cache what it does."""

    @property
    def runner(self) -> int: ...

    def applied_to(self, state: RunnerState) -> RunnerState: ...


class Cause(StrEnum):
    """Why the referee gave a verdict."""

    FINISHED = "finished"
    CUT_OFF = "cut-off"
    """No pursuer can reach the quarry any more."""
    OUTRAN = "outran"
    MISSED = "missed"
    GRABBED = "grabbed"
    AMBUSHED = "ambushed"
    FOUND = "found"
    CORNERED = "cornered"
    HURT = "hurt"
    TRAPPED = "trapped"
    DODGED = "dodged"
    HELD = "held"
    OVERPOWERED = "overpowered"
    """It was held for a whole melee."""
    FREED = "freed"
    BAITED = "baited"
    CARRIED = "carried"
    """It shares the fate of its carrier."""
    RULED = "ruled"
    """The GM said so."""


CONTACT = frozenset({Cause.GRABBED, Cause.AMBUSHED, Cause.FOUND})
_USUAL_CAUSE = {Status.OUT: Cause.HURT, Status.ESCAPED: Cause.FINISHED}
"""For an effect that takes a runner out of play without a verdict of its own."""


class Verdict(NamedTuple):
    """An effect that is announced: an escape, a catch, a dodge and so on.

    With a status of `RUNNING`, as after a dodge or a hold, the runner stays as it is.
    """

    runner: int
    status: Status
    cause: Cause
    by: int | None = None

    def applied_to(self, state: RunnerState) -> RunnerState:
        return state if self.status is Status.RUNNING else state._replace(status=self.status)


@frozen
class LoseActions:
    """A runner loses its next actions."""

    runner: int
    actions: int

    def applied_to(self, state: RunnerState) -> RunnerState:
        return state.doing(stall=state.activity.stall + self.actions)


@frozen
class Hold:
    """A pursuer has hold of the runner for so many actions, or until it is freed or caught."""

    runner: int
    holder: str
    actions: int
    until_freed: bool = False

    def applied_to(self, state: RunnerState) -> RunnerState:
        if state.activity.until_freed:  # A new holder takes over, and the catch comes no later.
            return state.doing(holder=self.holder)
        stall = self.actions + (0 if self.until_freed else state.activity.stall)
        return state.doing(stall=stall, holder=self.holder, until_freed=self.until_freed)


@frozen
class Uncover:
    """A runner that was found, but not caught, is out of its hiding place."""

    runner: int

    def applied_to(self, state: RunnerState) -> RunnerState:
        return state._replace(status=Status.RUNNING)


@frozen
class Release:
    """A hold is over, for the runner held or for its holder, who still loses so many actions."""

    runner: int
    actions: int = 0

    def applied_to(self, state: RunnerState) -> RunnerState:
        return state.doing(stall=self.actions, holder="", until_freed=False)


@frozen
class Wound:
    """Hit points lost. Below 0 they are regained, up to `most`."""

    runner: int
    points: int
    most: int

    def applied_to(self, state: RunnerState) -> RunnerState:
        if (hp := state.resources.hp) is None:
            return state
        after = state.having(hp=max(0, min(self.most, hp - self.points)))
        if not after.resources.hp:
            return after._replace(status=Status.OUT)
        revived = not hp and state.status is Status.OUT
        return after.doing(prone=True)._replace(status=Status.RUNNING) if revived else after


@frozen
class Begin:
    """A lasting effect, such as flight or a bonus, begins on a runner."""

    runner: int
    effect: Ongoing

    def applied_to(self, state: RunnerState) -> RunnerState:
        return state.under(self.effect)


class Consequence(NamedTuple):
    """What some rolls lead to, whatever state the runners are in."""

    effects: tuple[Effect, ...] = ()
    outcome: Outcome = Outcome.DONE


@frozen
class ChangeTrack:
    """The track's light or weather changes, so everyone must roll Perception afresh."""

    track: Track


@frozen
class Leave:
    """A pursuer goes off with its catch."""

    runner: int

    def applied_to(self, state: RunnerState) -> RunnerState:
        return state._replace(status=Status.GONE)


def capture(scenario: Scenario, catch: Verdict) -> tuple[Effect, ...]:
    """A pursuer leaves the chase with its catch; a relentless one loses a melee and goes on."""
    assert catch.by is not None
    if (pursuer := scenario.runners[catch.by]).relentless:
        return catch, LoseActions(catch.by, actions_lost(pursuer, scenario.pace, MELEE))
    return catch, Leave(catch.by)


class Step(NamedTuple):
    """The chase after an action. `path` is the actor's, cut short at any contact."""

    chase: ChaseState
    path: tuple[int, ...] = ()
    verdicts: tuple[Verdict, ...] = ()
    track: Track | None = None
    """The track from here on, if the action changed it."""

    def with_effects(self, *effects: Effect | ChangeTrack) -> "Step":
        chase, path, verdicts, track = self
        for effect in effects:
            if isinstance(effect, ChangeTrack):
                states = tuple(state.doing(seen=None) for state in chase.states)
                chase, track = chase._replace(states=states), effect.track
                continue
            before = chase.states[effect.runner]
            chase = chase.with_state(effect.runner, after := effect.applied_to(before))
            if isinstance(effect, Verdict):
                verdicts += (effect,)
            elif after.status is not before.status and after.status in _USUAL_CAUSE:
                verdicts += (Verdict(effect.runner, after.status, _USUAL_CAUSE[after.status]),)
        return Step(chase, path, verdicts, track)
