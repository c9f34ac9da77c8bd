"""Swimming open water, or the bottom of a gap."""

from collections.abc import Callable, Iterator

from attrs import evolve

from chase.engine.action import ActionKind, Choice, Result, hurt
from chase.engine.course import Course
from chase.engine.node import Kind
from chase.engine.roll_tree import branch
from chase.engine.state import ChangedPieces, Dropped, RunnerState
from chase.engine.units import units
from chase.scenario.model import Outcome
from rules.bts.swimming import goes_under

SWIM = ActionKind(
    name="swim",
    word="run",
    label="Swim",
    rule="Swimming at half speed needs no roll; without the skill, the most is a quarter speed."
    " Full speed needs a Swimming roll, and on a failure the swimmer gets nowhere. Entering or"
    " leaving water ends a move.",
    pose="walk",
    travels=True,
)
SWIM_STEADY = evolve(SWIM, name="swim-steady", word="careful", label="Swim steadily")
SWIM_HARD = evolve(SWIM, name="swim-hard", word="flat-out", label="Swim hard", pose="run")
SHED = ActionKind(
    name="shed",
    label="Shed weight",
    rule="A swimmer can keep a seventh of what it could carry on land, and must drop the rest.",
)


def swims(
    course: Course, state: RunnerState, marks: ChangedPieces, path: tuple[int, ...]
) -> Iterator[Choice]:
    """The choices of a swimmer. `path` ends at the water, where the runner now is."""
    if shed := shedding(course, state, path):
        yield shed
        return
    water = [course.nodes[state.node]]
    while (beyond := course.nodes[water[-1].next[0]]).kind is Kind.WATER:
        water.append(beyond)

    def swum(length: int) -> Result:
        passed, offset = path[:-1], state.offset + length
        for node in water:
            passed += (node.index,)
            if offset < node.length:
                return Result(state.at(node.index, offset), passed)
            offset -= node.length
        passed += course.onto(beyond.index, marks)
        return Result(state.at(passed[-1]), passed)

    to_shore = sum(node.length for node in water) - state.offset
    yield from strokes(course, Result(state, path), to_shore, swum)


def shedding(course: Course, state: RunnerState, path: tuple[int, ...]) -> Choice | None:
    """The action that a swimmer with too much deadweight must spend first."""
    if not goes_under(course.laden(state.resources.dropped)):
        return None
    lighter = Result(state.without(Dropped.EXCESS), path)
    return Choice(SHED, lighter, path, state.node, 0, course.track.routes_in(path))


def strokes(
    course: Course, here: Result, to_shore: int, swum: Callable[[int], Result]
) -> Iterator[Choice]:
    """Swimming steadily or hard. `swum` gives the result of covering a distance."""
    stroke, node = course.stroke, course.nodes[here.state.node]
    routes = course.track.routes_in(here.path)
    careful, full = (min(to_shore, units(far)) for far in (stroke.careful, stroke.flat_out))
    sure, fast = swum(careful), swum(full)
    if stroke.check is None or careful == full:
        yield Choice(SWIM, sure, sure.path, node.index, careful, routes)
        return
    hazard = node.hazard if node.kind is Kind.WATER else ()
    tree = branch(stroke.check, fast, hurt(here._replace(outcome=Outcome.BALKED), *hazard))
    yield Choice(SWIM_HARD, tree, fast.path, node.index, full, routes)
    yield Choice(SWIM_STEADY, sure, sure.path, node.index, careful, routes)
