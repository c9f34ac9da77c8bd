"""Where everyone is. These are tuples because the odds hash them by the hundred thousand."""

from enum import IntEnum, IntFlag, StrEnum
from typing import NamedTuple


class Status(StrEnum):
    OFFSTAGE = "offstage"
    RUNNING = "running"
    HIDING = "hiding"
    ESCAPED = "escaped"
    CAUGHT = "caught"
    OUT = "out"
    GONE = "gone"
    """A pursuer that has left with its catch, or anyone the GM has taken out."""


IN_PLAY = frozenset({Status.OFFSTAGE, Status.RUNNING, Status.HIDING})


class Stage(IntEnum):
    """How far through a gap a runner is."""

    NONE = 0
    DOWN = 1
    BOTTOM = 2
    UP = 3


class Dropped(IntFlag):
    NOTHING = 0
    HELD = 1
    EXCESS = 2
    LOAD = 4


class RunnerState(NamedTuple):
    """One runner. `progress` is the distance climbed, or the actions spent at a door or finish."""

    node: int
    offset: int = 0
    seen: bool | None = None
    """The Perception result that stands for this stretch of ground."""
    prone: bool = False
    stall: int = 0
    """Actions still to be lost."""
    stage: Stage = Stage.NONE
    progress: int = 0
    hp: int | None = None
    dropped: Dropped = Dropped.NOTHING
    status: Status = Status.RUNNING

    def at(self, node: int, offset: int = 0, seen: bool | None = None) -> "RunnerState":
        """The same runner on its feet somewhere else."""
        return RunnerState(node, offset, seen, False, 0, Stage.NONE, 0, self.hp, self.dropped)

    def recovered(self) -> "RunnerState":
        """On its feet where it is, and owing no actions."""
        node, offset, seen, _, _, stage, progress, hp, dropped, status = self
        return RunnerState(node, offset, seen, False, 0, stage, progress, hp, dropped, status)

    @property
    def ready(self) -> bool:
        """On the track, on its feet and owing no actions."""
        return self.status is Status.RUNNING and not (self.prone or self.stall)

    @property
    def free(self) -> bool:
        """Ready, and not in the middle of a crossing."""
        return self.ready and not (self.stage or self.progress)


ChangedPieces = frozenset[int]
"""The nodes that someone has changed: doors opened, tricks sprung, shared finishes made ready."""


class ChaseState(NamedTuple):
    """Everyone, in the scenario's order of runners."""

    states: tuple[RunnerState, ...]
    taken: tuple[int, ...]
    """Each runner's actions so far, which is its clock."""
    trails: tuple[frozenset[int], ...]
    """The first node of each route that a runner has taken."""
    marks: ChangedPieces = frozenset()

    def with_state(self, runner: int, state: RunnerState) -> "ChaseState":
        return self._replace(states=(*self.states[:runner], state, *self.states[runner + 1 :]))
