"""Moving over ground: carefully, or flat out."""

from collections.abc import Iterator

from chase.engine.course import Course, Footing
from chase.engine.node import Kind, Node
from chase.engine.roll_tree import Choice, Result, Tree, branch, hurt
from chase.engine.state import ChangedPieces, RunnerState, Status
from chase.engine.units import units
from chase.engine.ways import Leg, Way, cut
from chase.scenario.model import Act, Outcome
from rules.bts.running import PERCEPTION_LASTS
from rules.check import Check

_PERCEPTION_LASTS = units(PERCEPTION_LASTS)

Ground = list[tuple[Leg, Footing]]


def moves(course: Course, state: RunnerState, marks: ChangedPieces, way: Way) -> Iterator[Choice]:
    ground = [
        (leg, course.footing(leg.node.index))
        for leg in way.legs
        if leg.node.kind is Kind.GROUND and leg.at < way.length
    ]
    safe = _careful_length(way.length, ground)
    # Where the whole way is safe it is taken to its end, past anything of no length.
    full = _moved(course, state, marks, way, course.stride)
    if safe == way.length:
        yield _choice(course, Act.RUN, full, full, way.length)
    else:
        careful = _moved(course, state, marks, way, safe)
        tree = _flat_out(course, state, way.length, ground, full, careful)
        yield _choice(course, Act.FLAT_OUT, tree, full, way.length)
        yield _choice(course, Act.CAREFUL, careful, careful, safe)
    if course.flees:
        yield from _hiding(course, state, way, safe)


def _choice(course: Course, act: Act, tree: Tree[Result], end: Result, length: int) -> Choice:
    return Choice(act, tree, end.path, end.path[0], length, course.track.routes_in(end.path))


def _careful_length(length: int, ground: Ground) -> int:
    """The longest move that is within the safe distance of every piece it enters."""
    for leg, footing in ground:
        if leg.at >= length:
            break
        if footing.safe <= leg.at:
            return leg.at
        length = min(length, footing.safe)
    return length


def _section(node: Node, offset: int) -> tuple[int, int]:
    """The same for all places that one Perception roll covers."""
    return node.stretch, (node.along + offset) // _PERCEPTION_LASTS


def _moved(
    course: Course, state: RunnerState, marks: ChangedPieces, way: Way, length: int
) -> Result:
    path, offset = cut(course, way, length, marks)
    nodes = course.nodes
    same = state.seen is not None and _section(nodes[path[-1]], offset) == _section(
        nodes[state.node], state.offset
    )
    return Result(state.at(path[-1], offset, state.seen if same else None), path)


def _flat_out(
    course: Course, state: RunnerState, length: int, ground: Ground, full: Result, careful: Result
) -> Tree[Result]:
    too_fast = [pair for pair in ground if length > pair[1].safe]
    worst, footing = min(too_fast, key=lambda pair: pair[1].unseen_sum)
    waives = course.track.scenario.perception_waives_roll
    still_risky = [pair for pair in too_fast if length > pair[1].dry] if waives else too_fast
    seen = min(still_risky, key=lambda pair: pair[1].seen_sum, default=None)

    fall = _fall(course, careful)

    def run(end: Result, sees: bool) -> Tree[Result]:
        if not sees:
            return _keep_feet(footing.unseen, footing, end, fall)
        return _keep_feet(seen[1].seen, seen[1], end, fall) if seen else end

    if worst.node.index == state.node and state.seen is not None:
        return run(full, state.seen)
    if footing.perception is None or (seen == (worst, footing) and footing.seen == footing.unseen):
        return run(full, False)
    end = full.state
    if _section(course.nodes[end.node], end.offset) != _section(worst.node, max(0, -worst.at)):
        return branch(footing.perception, run(full, True), run(full, False))
    passed, failed = (Result(end.at(end.node, end.offset, s), full.path) for s in (True, False))
    return branch(footing.perception, run(passed, True), run(failed, False))


def _fall(course: Course, careful: Result) -> Tree[Result]:
    """A fall where the careful move ends, with the hazard of the ground there."""
    end, nodes = careful.state, (course.nodes[index] for index in reversed(careful.path))
    down = RunnerState(end.node, end.offset, prone=True, hp=end.hp, dropped=end.dropped)
    hazard = next((node.hazard for node in nodes if node.kind is Kind.GROUND), ())
    return hurt(Result(down, careful.path, Outcome.FELL), *hazard)


def _keep_feet(check: Check, footing: Footing, full: Result, fall: Tree[Result]) -> Tree[Result]:
    if footing.balance:
        fall = branch(footing.balance, Result(full.state, full.path, Outcome.STEADIED), fall)
    return branch(check, full, fall)


def _hiding(course: Course, state: RunnerState, way: Way, safe: int) -> Iterator[Choice]:
    """Going to ground at any hiding place within a careful move."""
    for count, (node, at) in enumerate(way.legs, 1):
        if node.kind is Kind.HIDE and at <= safe:
            yield hide(course, state, way.path()[:count], at)


def hide(course: Course, state: RunnerState, path: tuple[int, ...], length: int) -> Choice:
    hidden = Result(state.at(path[-1])._replace(status=Status.HIDING), path)
    return Choice(Act.HIDE, hidden, path, path[-1], length, course.track.routes_in(path))
