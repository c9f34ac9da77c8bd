"""Climbing a barrier, and climbing down, across and out of a gap."""

from collections.abc import Iterator

from chase.engine.course import Course
from chase.engine.node import Kind, Node
from chase.engine.roll_tree import Choice, Result, branch
from chase.engine.state import ChangedPieces, RunnerState, Stage
from chase.engine.swimming import shedding, strokes
from chase.engine.units import units
from chase.scenario.model import Act


def climbs(
    course: Course, state: RunnerState, marks: ChangedPieces, path: tuple[int, ...]
) -> Iterator[Choice]:
    """`path` ends at the obstacle, where the runner now is."""
    node = course.nodes[state.node]
    if node.kind is Kind.GAP and not state.stage:
        if not (course.can_get_out(node) and (course.can_climb(node) or not node.depth)):
            return
        state = state._replace(stage=Stage.DOWN if node.depth else Stage.BOTTOM)
    elif node.kind is Kind.BARRIER and not (state.progress or course.can_climb(node)):
        return

    def onward(further: RunnerState) -> Result:
        further = _through(node, further)
        if further.stage in (Stage.NONE, Stage.UP) and further.progress >= node.height:
            over = path + course.onto(node.next[0], marks)
            return Result(state.at(over[-1]), over)
        return Result(further, path)

    state = _through(node, state)
    routes = course.track.routes_in(path)
    if state.stage is not Stage.BOTTOM:
        climb = course.climb
        sure, skilled = (
            onward(state._replace(progress=state.progress + units(gain)))
            for gain in (climb.sure, climb.skilled)
        )
        tree = branch(climb.check, skilled, sure) if climb.check else sure
        left = (node.depth if state.stage is Stage.DOWN else node.height) - state.progress
        gain = max(0, min(left, units(climb.skilled)))
        yield Choice(Act.CLIMB, tree, skilled.path, node.index, gain, routes)
    elif not node.flooded:
        length = min(course.stride, node.length - state.offset)
        crossed = onward(state._replace(offset=state.offset + length))
        yield Choice(Act.CROSS, crossed, crossed.path, node.index, length, routes)
    elif shed := shedding(course, state, path):
        yield shed
    else:
        yield from strokes(
            course,
            Result(state, path),
            node.length - state.offset,
            lambda length: onward(state._replace(offset=state.offset + length)),
        )


def _through(gap: Node, state: RunnerState) -> RunnerState:
    """On to the next stage of a gap, wherever this one is done."""
    if state.stage is Stage.DOWN and state.progress >= gap.depth:
        state = state._replace(stage=Stage.BOTTOM, progress=0)
    if state.stage is Stage.BOTTOM and state.offset >= gap.length:
        state = state._replace(stage=Stage.UP)
    return state
