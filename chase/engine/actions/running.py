"""Moving over ground: carefully, or flat out."""

from collections.abc import Iterator

from attrs import evolve

from chase.engine.action import ActionKind, Choice, Result, hurt
from chase.engine.course import Course, Footing
from chase.engine.node import Kind, Node
from chase.engine.roll_tree import Tree, branch
from chase.engine.state import Activity, ChangedPieces, RunnerState, Status
from chase.engine.units import units
from chase.engine.ways import Leg, Way, cut
from chase.scenario.model import Outcome
from rules.bts.running import PERCEPTION_LASTS
from rules.check import Check

_PERCEPTION_LASTS = units(PERCEPTION_LASTS)
_DOWN = Activity(prone=True)

Ground = list[tuple[Leg, Footing]]

RUN = ActionKind(
    name="run",
    label="Run",
    figures="$distance is within the safe distance, so there is no roll.",
    pose="run",
    travels=True,
)
CAREFUL = evolve(
    RUN,
    name="careful",
    word="careful",
    label="Careful",
    rule="A careful move needs no roll. It goes only as far as is safe on the worst ground it"
    " enters.",
    pose="walk",
)
FLAT_OUT = ActionKind(
    name="flat-out",
    label="Flat out",
    rule="Flat out covers a full stride, and is rolled for the worst ground it enters. Roll"
    " Perception to see the way, and then Running, which is usually waived if the way is seen and"
    f" the ground is dry. The Perception result stands for {PERCEPTION_LASTS} ft of the same"
    " ground, or until a fall. A runner who fails Running, and Balance if it has that skill,"
    " trips where a careful move would have ended, and spends its next action getting up.",
    figures="Flat out covers $distance. Only $safe is safe here ($limit), so it takes a roll.",
    pose="run",
    travels=True,
)
TO_THE_EDGE = evolve(
    FLAT_OUT,
    name="to-the-edge",
    word="to-the-edge",
    label="Short dash",
    rule="A short dash goes flat out but stops where the ground gets worse, so it is rolled only"
    " for the better ground.",
    figures="A short dash covers $distance, and stops before the worse ground. Only $safe is safe"
    " here ($limit).",
)
HIDE = ActionKind(
    name="hide",
    label="Hide",
    rule="A runner who hides cannot run again. Each pursuer who comes by rolls Perception once, and"
    " catches the runner on a success.",
    pose="crouch",
    travels=True,
    noisy=False,
)


def moves(course: Course, state: RunnerState, marks: ChangedPieces, way: Way) -> Iterator[Choice]:
    """The careful and flat-out moves along one way, and any hiding place within reach."""
    ground = [
        (leg, course.footing(leg.node.index))
        for leg in way.legs
        if leg.node.kind is Kind.GROUND and leg.at < way.length
    ]
    safe = _careful_length(way.length, ground)
    # Where the whole way is safe it is taken to its end, past anything of no length.
    full = _moved(course, state, marks, way, course.stride)
    if safe == way.length:
        yield _choice(course, RUN, full, full, way.length)
    else:
        careful = _moved(course, state, marks, way, safe)
        fall, too_fast = _fall(course, careful), _too_fast(ground, way.length)
        tree = _flat_out(course, state, way.length, too_fast, full, fall)
        yield _choice(course, FLAT_OUT, tree, full, way.length)
        yield _choice(course, CAREFUL, careful, careful, safe)
        worst, _ = min(too_fast, key=_when_unseen)
        if worst.at > safe and worst.node.stretch != course.nodes[state.node].stretch:
            edge = _moved(course, state, marks, way, worst.at)
            tree = _flat_out(course, state, worst.at, _too_fast(ground, worst.at), edge, fall)
            yield _choice(course, TO_THE_EDGE, tree, edge, worst.at)._replace(node=worst.node.index)
    if course.flees:
        yield from _hiding(course, state, way, safe)


def _choice(
    course: Course, kind: ActionKind, tree: Tree[Result], end: Result, length: int
) -> Choice:
    return Choice(kind, tree, end.path, end.path[0], length, course.track.routes_in(end.path))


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
    """A key that is equal for all the places that one Perception roll covers."""
    return node.stretch, (node.along + offset) // _PERCEPTION_LASTS


def _moved(
    course: Course, state: RunnerState, marks: ChangedPieces, way: Way, length: int
) -> Result:
    path, offset = cut(course, way, length, marks)
    nodes = course.nodes
    same = state.activity.seen is not None and _section(nodes[path[-1]], offset) == _section(
        nodes[state.node], state.offset
    )
    return Result(state.at(path[-1], offset, state.activity.seen if same else None), path)


def _too_fast(ground: Ground, length: int) -> Ground:
    return [pair for pair in ground if length > pair[1].safe and length > pair[0].at]


def _when_unseen(piece: tuple[Leg, Footing]) -> float:
    """The worst ground is that with the lowest running roll after a failed Perception roll."""
    return piece[1].unseen_sum


def _flat_out(
    course: Course,
    state: RunnerState,
    length: int,
    too_fast: Ground,
    full: Result,
    fall: Tree[Result],
) -> Tree[Result]:
    worst, footing = min(too_fast, key=_when_unseen)
    waives = course.track.scenario.perception_waives_roll
    still_risky = [pair for pair in too_fast if length > pair[1].dry] if waives else too_fast
    seen = min(still_risky, key=lambda pair: pair[1].seen_sum, default=None)

    def run(end: Result, sees: bool) -> Tree[Result]:
        if not sees:
            return _keep_feet(footing.unseen, footing, end, fall)
        return _keep_feet(seen[1].seen, seen[1], end, fall) if seen else end

    section = _section(worst.node, max(0, -worst.at))
    if state.activity.seen is not None and section == _section(
        course.nodes[state.node], state.offset
    ):
        return run(full, state.activity.seen)
    if footing.perception is None or (seen == (worst, footing) and footing.seen == footing.unseen):
        return run(full, False)
    end = full.state
    if _section(course.nodes[end.node], end.offset) != section:
        return branch(footing.perception, run(full, True), run(full, False))
    passed, failed = (Result(end.at(end.node, end.offset, s), full.path) for s in (True, False))
    return branch(footing.perception, run(passed, True), run(failed, False))


def _fall(course: Course, careful: Result) -> Tree[Result]:
    """A fall where the careful move ends, with the hazard of the ground there."""
    end, nodes = careful.state, (course.nodes[index] for index in reversed(careful.path))
    down = RunnerState(end.position, _DOWN, end.resources)
    hazard = next((node.hazard for node in nodes if node.kind is Kind.GROUND), ())
    return hurt(Result(down, careful.path, Outcome.FELL), *hazard)


def _keep_feet(check: Check, footing: Footing, full: Result, fall: Tree[Result]) -> Tree[Result]:
    if footing.balance:
        fall = branch(footing.balance, Result(full.state, full.path, Outcome.STEADIED), fall)
    return branch(check, full, fall)


def _hiding(course: Course, state: RunnerState, way: Way, safe: int) -> Iterator[Choice]:
    """Yield a choice to hide for each hiding place that a careful move would reach."""
    for count, (node, at) in enumerate(way.legs, 1):
        if node.kind is Kind.HIDE and at <= safe:
            yield hide(course, state, way.path()[:count], at)


def hide(course: Course, state: RunnerState, path: tuple[int, ...], length: int) -> Choice:
    hidden = Result(state.at(path[-1])._replace(status=Status.HIDING), path)
    return Choice(HIDE, hidden, path, path[-1], length, course.track.routes_in(path))
