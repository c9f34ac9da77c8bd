"""What the referee decides between runners, and why."""

from enum import StrEnum
from typing import NamedTuple

from chase.engine.state import ChaseState, Status


class Cause(StrEnum):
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
    """A runner's new status. It is still `RUNNING` after a dodge or a hold."""

    runner: int
    status: Status
    cause: Cause
    by: int | None = None


class Step(NamedTuple):
    """The chase after an action. `path` is the actor's, cut short at any contact."""

    chase: ChaseState
    path: tuple[int, ...] = ()
    verdicts: tuple[Verdict, ...] = ()

    def ruled(self, verdict: Verdict) -> "Step":
        state = self.chase.states[verdict.runner]._replace(status=verdict.status)
        chase = self.chase.with_state(verdict.runner, state)
        return Step(chase, self.path, (*self.verdicts, verdict))

    def stalled(self, runner: int, actions: int) -> "Step":
        state = self.chase.states[runner]
        chase = self.chase.with_state(runner, state._replace(stall=state.stall + actions))
        return self._replace(chase=chase)
