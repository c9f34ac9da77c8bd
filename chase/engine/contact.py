"""The geometry of contact: which foes an action reaches.

The tests use only comparisons, `&` and `|`, so that the odds can put whole arrays through them.
"""

from itertools import takewhile
from typing import NamedTuple

from chase.engine.action import ActionKind, Result
from chase.engine.course import Course
from chase.engine.node import Node
from chase.engine.state import RunnerState, Status
from chase.engine.track import Spot, Track
from chase.engine.units import units
from chase.scenario.model import Outcome
from rules.bts.climbing import OUT_OF_REACH

_REACH = units(OUT_OF_REACH)


class Presence(NamedTuple):
    """Where a runner is and what it is doing, as far as contact depends on it."""

    line: int
    height: int
    in_the_way: bool
    """Whether it is within reach of someone who goes straight over the place."""
    ready: bool
    running: bool
    hiding: bool


class Sweep(NamedTuple):
    """What an action covers. Places are on the track's line."""

    spans: tuple[tuple[int, int], ...]
    start: int
    start_low: int
    start_high: int
    """The heights that it passes through at `start`."""
    end: int
    end_height: int
    catches: bool
    """Whether it can end in a catch: it is not a fall, nor an action that the runner lost."""
    searches: bool
    """Whether a pursuer looks into the hiding places that it covers."""
    any_height: bool
    """Whether it is a pursuer's flight."""


def presence(track: Track, state: RunnerState, spot: Spot) -> Presence:
    running, hiding = state.status is Status.RUNNING, state.status is Status.HIDING
    in_the_way = True
    if state.position.stage:
        gap = track[state.node]
        far_side = units(gap.jump.rise - gap.jump.drop)
        in_the_way = abs(spot.height) < _REACH or abs(spot.height - far_side) < _REACH
    return Presence(spot.line, spot.height, in_the_way, state.ready, running, hiding)


def sweep(course: Course, before: RunnerState, kind: ActionKind, result: Result) -> Sweep:
    """What an action covers. A pursuer that gets up reaches back over the ground it slid past."""
    track, after = course.track, result.state
    if kind.backward:  # It stopped at any foe, so only the place where it ends counts.
        before, result = after, result._replace(path=(after.node,))
    start, end = track.line(before), track.line(after)
    passed = [course.nodes[index] for index in result.path]
    first, last = track.spot(before), track.spot(after)
    if kind.reaches_back and not course.flees and last.height > -_REACH:
        behind = takewhile(_within_reach, track.way_back(after, course.stride))
        passed = [*reversed(list(behind)), *passed]
        beyond = sum(node.length for node in passed[:-1]) + after.offset - course.stride
        start = passed[0].line + (0 if after.position.stage else max(0, beyond))
    anchor = first.line
    spans = [(anchor, anchor)] if anchor < start else []
    for node in passed:
        low, high = max(start, node.line), min(end, node.line + node.length + 1)
        if spans and spans[-1][1] + 1 >= low:
            low = spans.pop()[0]
        spans.append((low, high))
    on_its_feet = after.status is Status.RUNNING and not after.activity.prone
    catches = on_its_feet and kind.catches
    top = passed[0].height - passed[0].depth if before.position.stage or first.height else 0
    low, high = sorted((first.height, last.height if last.line == anchor else top))
    if after.position.stage and not (before.position.stage or course.flees):
        # Going down into a gap passes every height below its edge.
        anchor, (low, high) = end, sorted((0, last.height))
    searches = kind.moves and not kind.reaches_back
    flies = kind.flies and not course.flees
    return Sweep(tuple(spans), anchor, low, high, end, last.height, catches, searches, flies)


def _within_reach(node: Node) -> bool:
    """Whether a runner can reach back over this, as it cannot over a high wall or up a cliff."""
    return units(max(node.jump.height, node.jump.drop)) < _REACH


def makes_contact(kind: ActionKind, result: Result) -> bool:
    """Whether an action can touch anyone: it takes time or covers ground, and ends on the track."""
    return (kind.travels or not kind.free) and result.state.status not in (
        Status.OUT,
        Status.OFFSTAGE,
    )


def meets(swept: Sweep, foe: Presence, *, flees: bool) -> bool:
    """Whether a pursuer's action reaches a quarry, or a quarry's runs into a pursuer ahead."""
    if flees:
        exposed = foe.ready & (foe.line > swept.start)
    else:
        exposed = (foe.running & swept.catches) | (foe.hiding & swept.searches)
    covered = False
    for low, high in swept.spans:
        covered = covered | ((low <= foe.line) & (foe.line <= high))
    at_start = (swept.start_low - _REACH < foe.height) & (foe.height < swept.start_high + _REACH)
    at_end = abs(foe.height - swept.end_height) < _REACH
    between = (foe.line != swept.start) & (foe.line != swept.end) & foe.in_the_way
    within_reach = (
        between | ((foe.line == swept.start) & at_start) | ((foe.line == swept.end) & at_end)
    )
    return exposed & covered & (within_reach | swept.any_height)


def lies_in_wait(line: int, lane_from: int, quarry_line: int) -> bool:
    """Whether a pursuer is ahead of its quarry, and on no route that the quarry could avoid."""
    return (lane_from <= quarry_line) & (quarry_line < line)


def beside(one: Spot, other: Spot, distance: int) -> bool:
    """Whether two runners are within `distance` on the same way."""
    same_way = ((one.lane_from <= other.line) & (other.line <= one.lane_to)) | (
        (other.lane_from <= one.line) & (one.line <= other.lane_to)
    )
    return same_way & (abs(one.left - other.left) <= distance)


def halted(kind: ActionKind, result: Result, other: RunnerState) -> Result:
    """A move stopped where it met the other runner. A crossing cannot be stopped part-way."""
    if result.outcome is Outcome.BAITED:  # It has the quarry, and forgets the bait.
        result = result._replace(outcome=Outcome.DONE)
    if (
        not kind.travels
        or other.position.stage
        or result.state.position.stage
        or other.node not in result.path
    ):
        return result
    path = result.path[: result.path.index(other.node) + 1]
    return result._replace(state=result.state.at(other.node, other.offset), path=path)
