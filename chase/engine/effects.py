"""Changes that an action, a contact or a ruling makes to one runner."""

from enum import StrEnum
from typing import NamedTuple, Protocol

from attrs import frozen

from chase.engine.state import ChaseState, RunnerState, Status
from chase.engine.track import Track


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
    RULED = "ruled"
    """The GM said so."""


CONTACT = frozenset({Cause.GRABBED, Cause.AMBUSHED, Cause.FOUND})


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
    runner: int
    actions: int

    def applied_to(self, state: RunnerState) -> RunnerState:
        return state.doing(stall=state.activity.stall + self.actions)


@frozen
class Hold:
    """A pursuer has hold of the runner for so many actions."""

    runner: int
    actions: int

    def applied_to(self, state: RunnerState) -> RunnerState:
        return state.doing(stall=state.activity.stall + self.actions, held=True)


@frozen
class ChangeTrack:
    """The same pieces in other conditions, in which everyone's Perception is to roll again."""

    track: Track


@frozen
class Leave:
    """A pursuer goes off with its catch."""

    runner: int

    def applied_to(self, state: RunnerState) -> RunnerState:
        return state._replace(status=Status.GONE)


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
            chase = chase.with_state(effect.runner, effect.applied_to(chase.states[effect.runner]))
            verdicts += (effect,) if isinstance(effect, Verdict) else ()
        return Step(chase, path, verdicts, track)
