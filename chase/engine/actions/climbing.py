"""Climbing a barrier, and climbing down, across and out of a gap."""

from collections.abc import Iterator

from chase.engine.action import ActionKind, Choice, Result
from chase.engine.actions.swimming import shedding, strokes
from chase.engine.course import Course
from chase.engine.node import Kind, Node
from chase.engine.roll_tree import branch
from chase.engine.state import ChangedPieces, RunnerState, Stage
from chase.engine.units import units

CLIMB = ActionKind(
    name="climb",
    label="Climb",
    rule="A climb gains 2½ ft an action, or 5 ft with a Climbing roll, unless the sheet gives its"
    " own rate. Once begun, it must be finished.",
    pose="climb",
    crosses=True,
)
CROSS = ActionKind(
    name="cross",
    label="Cross",
    rule="The runner climbs down into the gap, crosses the bottom, and climbs out.",
    pose="climb",
)


def climbs(
    course: Course, state: RunnerState, marks: ChangedPieces, path: tuple[int, ...]
) -> Iterator[Choice]:
    """The next action of a climb. `path` ends at the obstacle, where the runner now is."""
    node = course.nodes[state.node]
    height = course.height(node)
    if node.kind is Kind.GAP and not state.position.stage:
        state = state.placed(stage=Stage.DOWN if node.depth else Stage.BOTTOM)

    def onward(further: RunnerState) -> Result:
        further = _through(node, further)
        if further.position.stage in (Stage.NONE, Stage.UP) and further.position.climbed >= height:
            over = path + course.onto(node.next[0], marks)
            return Result(state.at(over[-1]), over)
        return Result(further, path)

    state = _through(node, state)
    routes = course.track.routes_in(path)
    if state.position.stage is not Stage.BOTTOM:
        climb = course.climb
        sure, skilled = (
            onward(state.placed(climbed=state.position.climbed + units(gain)))
            for gain in (climb.sure, climb.skilled)
        )
        tree = branch(climb.check, skilled, sure) if climb.check else sure
        left = (
            node.depth if state.position.stage is Stage.DOWN else height
        ) - state.position.climbed
        gain = max(0, min(left, units(climb.skilled)))
        yield Choice(CLIMB, tree, skilled.path, node.index, gain, routes)
    elif not node.flooded:
        length = min(course.stride, node.length - state.offset)
        crossed = onward(state.placed(offset=state.offset + length))
        yield Choice(CROSS, crossed, crossed.path, node.index, length, routes)
    elif shed := shedding(course, state, path):
        yield shed
    else:
        yield from strokes(
            course,
            Result(state, path),
            node.length - state.offset,
            lambda length: onward(state.placed(offset=state.offset + length)),
        )


def _through(gap: Node, state: RunnerState) -> RunnerState:
    """On to the next stage of a gap, wherever this one is done."""
    if state.position.stage is Stage.DOWN and state.position.climbed >= gap.depth:
        state = state.placed(stage=Stage.BOTTOM, climbed=0)
    if state.position.stage is Stage.BOTTOM and state.offset >= gap.length:
        state = state.placed(stage=Stage.UP)
    return state
