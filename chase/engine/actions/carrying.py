"""Picking a friend up, and putting it down."""

from collections.abc import Iterator

from attrs import frozen

from chase.engine import loads
from chase.engine.action import ActionKind, Choice, Result, Situation, staying
from chase.engine.course import Course
from chase.engine.state import Activity, RunnerState, Status
from rules.bts.strength import weight_of


@frozen
class PickUp:
    """The effect on a runner of being picked up."""

    runner: int

    def applied_to(self, state: RunnerState) -> RunnerState:
        return state._replace(activity=Activity(), status=Status.CARRIED)


@frozen
class PutDown:
    """The effect of being put down: on its feet again, unless it has no hit points left."""

    runner: int

    def applied_to(self, state: RunnerState) -> RunnerState:
        return state._replace(status=Status.OUT if state.resources.hp == 0 else Status.RUNNING)


def _carry(situation: Situation) -> Iterator[Choice | str]:
    own, sheets = situation.state, situation.referee.runners
    for friend, its in situation.within_reach().items() if not own.resources.carrying else ():
        if its.status not in (Status.RUNNING, Status.OUT) or its.activity.held:
            continue
        name, weight = sheets[friend].name, weight_of(sheets[friend])
        if its.resources.carrying:
            yield f"{name} is carrying someone."
        elif not loads.stride_share(sheets[situation.runner], weight, own.resources.dropped):
            yield f"{name} is too heavy to carry."
        else:
            yield staying(CARRY, own.having(carrying=name), PickUp(friend), target=friend)


def _put_down(situation: Situation) -> Iterator[Choice]:
    own = situation.state
    if own.resources.carrying and not (own.position.climbed or own.activity.stall):
        friend = situation.referee.track.numbers[own.resources.carrying]
        yield staying(PUT_DOWN, own.having(carrying=""), PutDown(friend), target=friend)


def carrying(course: Course, carry: Choice) -> Course:
    """A runner's figures once it has made this choice to pick a friend up."""
    assert isinstance(carry.tree, Result)
    return course.now(carry.tree.state)


CARRY = ActionKind(
    name="carry",
    label="Carry $target",
    rule="A carried friend adds its weight and its load to the carrier’s, and fills both hands. It"
    " takes no actions, and shares the carrier’s fate.",
    key="c",
    pose="reach",
    offer=_carry,
    catches=False,
)
PUT_DOWN = ActionKind(
    name="put-down",
    label="Put $target down",
    rule="Putting a friend down takes no action.",
    key="c",
    pose="reach",
    offer=_put_down,
    free=True,
    noisy=False,
)
