"""Actions spent on the spot: waiting, losing time, getting up and getting away."""

from collections.abc import Iterator

from attrs import frozen

from chase.engine.action import ActionKind, Choice, Result, Situation, staying
from chase.engine.course import Course
from chase.engine.state import ChangedPieces, RunnerState, Status
from chase.scenario.model import Finish, Side


def _wait(situation: Situation) -> Iterator[Choice]:
    if situation.state.free or (situation.state.ready and situation.state.resources.waits):
        yield staying(WAIT, situation.state)


WAIT = ActionKind(name="wait", label="Wait", key="z", offer=_wait, moves=False, noisy=False)
AMBUSH = ActionKind(
    name="ambush",
    label="Lie in wait",
    rule="A pursuer that is ahead waits where its quarry must pass.",
    pose="crouch",
    moves=False,
    noisy=False,
)
RECOVER = ActionKind(name="recover", label="Lose an action", catches=False, moves=False)
DELAY = ActionKind(
    name="delay",
    label="On the way",
    rule="A runner with a delay joins the chase after that many of its actions.",
    catches=False,
    moves=False,
)
GET_UP = ActionKind(
    name="get-up",
    label="Get up",
    rule="Getting up takes an action.",
    pose="kneel",
    reaches_back=True,
)
FINISH = ActionKind(
    name="finish",
    label="Get away",
    rule="A quarry gets away when its last action at the finish ends. If a pursuer acts at the same"
    " moment, the quarry wins the tie.",
    figures="Getting away takes $actions, and a pursuer can still make the catch until then.",
    pose="work",
)


LEAVE_TOGETHER = ActionKind(
    name="leave-together",
    label="Give the word to go",
    rule="Everyone who is waiting at a finish, and is ready, leaves together on the word.",
    key="v",
    pose="cheer",
    catches=False,
)


def forced(state: RunnerState) -> Choice:
    """The only choice of a runner that owes actions, or is down."""
    if not (stall := state.activity.stall):
        return staying(GET_UP, state.recovered())
    after = losing_one(state)
    if state.status is not Status.OFFSTAGE:
        return staying(RECOVER, after)
    return staying(DELAY, after._replace(status=Status.OFFSTAGE if stall > 1 else Status.RUNNING))


def losing_one(state: RunnerState) -> RunnerState:
    """The state once one of the actions that it owes has gone by."""
    if (stall := state.activity.stall - 1) > 0:
        return state.doing(stall=stall)
    holder = state.activity.holder if state.activity.until_freed else ""
    return state.doing(stall=0, holder=holder, frozen=False)


def finishing(course: Course, finish: Finish, state: RunnerState, marks: ChangedPieces) -> Choice:
    """One of the actions that a finish asks for, or the word to go for all who are waiting."""
    if state.resources.waits and _ready_to_leave(finish, state, marks):
        needed, side = 0 if finish.shared else finish.actions, course.track.scenario.on(Side.QUARRY)
        return staying(LEAVE_TOGETHER, state, *(SetOff(n, state.node, needed) for n in side))
    worked, here = state.activity.worked + 1, (state.node,)
    mark = state.node if finish.shared and worked >= finish.actions else None
    return Choice(FINISH, Result(state.doing(worked=worked), here, mark=mark), here, state.node)


def leaving(course: Course, state: RunnerState, marks: ChangedPieces) -> bool:
    """Whether a quarry has done all that its finish asks, and is away when this action ends."""
    finish = course.nodes[state.node].piece
    if not (course.flees and isinstance(finish, Finish) and state.ready):
        return False
    return not state.resources.waits and _ready_to_leave(finish, state, marks)


def _ready_to_leave(finish: Finish, state: RunnerState, marks: ChangedPieces) -> bool:
    return state.activity.worked >= finish.actions or state.node in marks


@frozen
class SetOff:
    """The word to go, for a runner that is waiting at this finish and has done what it asks."""

    runner: int
    node: int
    worked: int

    def applied_to(self, state: RunnerState) -> RunnerState:
        there = state.node == self.node and state.activity.worked >= self.worked
        goes = there and state.ready and state.resources.waits
        return state._replace(status=Status.ESCAPED) if goes else state
