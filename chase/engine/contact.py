"""When one runner touches another.

The tests use only comparisons, `&` and `|`, so that the odds can put whole arrays through them.
"""

from typing import NamedTuple

from chase.engine.course import Course
from chase.engine.roll_tree import Result
from chase.engine.state import RunnerState, Status
from chase.engine.track import Spot
from chase.engine.units import units
from chase.scenario.model import Act
from rules.bts.climbing import OUT_OF_REACH

_REACH = units(OUT_OF_REACH)


class Sweep(NamedTuple):
    """The stretches of the track's line that an action covers, and where it ends."""

    spans: tuple[tuple[int, int], ...]
    end: int
    height: int


def sweep(course: Course, before: RunnerState, act: Act, result: Result) -> Sweep:
    """A pursuer that gets up reaches back over the ground that it slid past."""
    track, after = course.track, result.state
    start, end = track.line(before), track.line(after)
    passed = [course.nodes[index] for index in result.path]
    if act is Act.GET_UP and not course.flees:
        passed = [*reversed(list(track.way_back(after, course.stride))), *passed]
        beyond = sum(node.length for node in passed[:-1]) + after.offset - course.stride
        start = passed[0].line + (0 if after.stage else max(0, beyond))
    anchor = track.spot(before).line
    spans = [(anchor, anchor)] if anchor < start else []
    for node in passed:
        low, high = max(start, node.line), min(end, node.line + node.length + 1)
        if spans and spans[-1][1] + 1 >= low:
            low = spans.pop()[0]
        spans.append((low, high))
    return Sweep(tuple(spans), end, track.spot(after).height)


def makes_contact(result: Result) -> bool:
    """Whether an action leaves the runner on the track, where it can touch anyone."""
    return result.state.status not in (Status.OUT, Status.OFFSTAGE)


def can_find(act: Act) -> bool:
    """Whether a pursuer searches the hiding places that its action covers."""
    return act is not Act.GET_UP


def can_catch(act: Act, result: Result) -> bool:
    """Whether a pursuer's action can end in a catch: not a fall, and not one that it lost."""
    on_its_feet = result.state.status is Status.RUNNING and not result.state.prone
    return on_its_feet and act not in (Act.RECOVER, Act.DELAY)


def touches(swept: Sweep, other: Spot) -> bool:
    """Whether the action passed over the other runner, or ended within reach of it."""
    covered = False
    for low, high in swept.spans:
        covered = covered | ((low <= other.line) & (other.line <= high))
    return covered & ((other.line != swept.end) | (other.height - swept.height < _REACH))


def runs_into(swept: Sweep, start: Spot, pursuer: Spot) -> bool:
    """Whether a quarry's action brought it to a pursuer that was ahead."""
    return touches(swept, pursuer) & (pursuer.line > start.line)


def lies_in_wait(pursuer: Spot, quarry: Spot) -> bool:
    """Whether the pursuer is ahead, and on no route that the quarry could avoid."""
    return (pursuer.lane_from <= quarry.line) & (quarry.line < pursuer.line)


def beside(one: Spot, other: Spot, distance: int) -> bool:
    """Whether two runners are within `distance` on the same way."""
    same_way = ((one.lane_from <= other.line) & (other.line <= one.lane_to)) | (
        (other.lane_from <= one.line) & (one.line <= other.lane_to)
    )
    return same_way & (abs(one.left - other.left) <= distance)


def halted(act: Act, result: Result, other: RunnerState) -> Result:
    """A move stopped where it met the other runner. A crossing cannot be stopped part-way."""
    moving = act in (Act.RUN, Act.CAREFUL, Act.FLAT_OUT, Act.HIDE)
    if not moving or other.stage or result.state.stage or other.node not in result.path:
        return result
    path = result.path[: result.path.index(other.node) + 1]
    return result._replace(state=result.state.at(other.node, other.offset), path=path)
