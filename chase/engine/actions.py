"""One runner's choices. They depend on its own state, the track and the marks, and nothing else."""

from collections.abc import Iterator

from chase.engine import running
from chase.engine.climbing import climbs
from chase.engine.course import Course
from chase.engine.doors import opens, tricks
from chase.engine.jumping import jumps
from chase.engine.node import OBSTACLES, Kind
from chase.engine.roll_tree import Choice, staying
from chase.engine.state import ChangedPieces, Dropped, RunnerState, Status
from chase.engine.swimming import swims
from chase.engine.ways import ways
from chase.scenario.model import Act, Finish

_ASIDES = (Act.TRICK, Act.HIDE)
_MOST_KEPT = 20_000


def choices(course: Course, state: RunnerState, marks: ChangedPieces) -> tuple[Choice, ...]:
    """Never empty. With no other way on a runner drops its load, and failing that it waits."""
    if state.stall:
        return (_stalled(state),)
    if state.prone:
        return (staying(Act.GET_UP, state.recovered()),)
    key = state, course.at_hand(marks, state.node) if marks else marks
    if (found := course.offered.get(key)) is None:
        if len(course.offered) > _MOST_KEPT:
            course.offered.clear()
        found = course.offered[key] = _on_its_feet(course, *key)
    return found


def _on_its_feet(course: Course, state: RunnerState, marks: ChangedPieces) -> tuple[Choice, ...]:
    found = _unique(_onward(course, state, marks))
    if found and found[0].act not in _ASIDES:
        return found
    if all(choice.act in _ASIDES for choice in found) and carries(course, state):
        found = dropping(course, state, marks, Dropped.LOAD)
    if all(choice.act in _ASIDES for choice in found):
        return (*found, staying(Act.WAIT, state))
    return found


def dropping(
    course: Course, state: RunnerState, marks: ChangedPieces, what: Dropped
) -> tuple[Choice, ...]:
    """The choices that a runner has once it lets go of some gear."""
    lighter = state._replace(dropped=state.dropped | what)
    return tuple(c._replace(drops=what) for c in _unique(_onward(course, lighter, marks)))


def manual_choices(course: Course, state: RunnerState) -> Iterator[Choice]:
    """What a person may do and a style never does by itself: drop gear, or wait."""
    if not state.free:
        return
    sheet = course.laden(state.dropped)
    if sheet.hands:
        yield staying(Act.DROP_HELD, state._replace(dropped=state.dropped | Dropped.HELD))
    if sheet.load:
        yield staying(Act.DROP_LOAD, state._replace(dropped=state.dropped | Dropped.LOAD))
    yield staying(Act.WAIT, state)


def carries(course: Course, state: RunnerState) -> bool:
    sheet = course.laden(state.dropped)
    return bool(sheet.load or sheet.hands)


def leaving(course: Course, state: RunnerState, marks: ChangedPieces) -> bool:
    """Whether a quarry has done all that its finish asks, and is away when this action ends."""
    finish = course.nodes[state.node].piece
    if not (course.flees and isinstance(finish, Finish) and state.ready):
        return False
    return state.progress >= finish.actions or state.node in marks


def _stalled(state: RunnerState) -> Choice:
    if state.status is not Status.OFFSTAGE:
        return staying(Act.RECOVER, state._replace(stall=state.stall - 1))
    status = Status.OFFSTAGE if state.stall > 1 else Status.RUNNING
    return staying(Act.DELAY, state._replace(stall=state.stall - 1, status=status))


def _unique(found: Iterator[Choice]) -> tuple[Choice, ...]:
    """Careful moves that end short of a fork are one choice; the longest stands for them."""
    kept: dict[object, Choice] = {}
    for choice in found:
        if (twin := kept.get(choice.key)) is None or choice.distance > twin.distance:
            kept[choice.key] = choice
    return tuple(kept.values())


def _onward(course: Course, state: RunnerState, marks: ChangedPieces) -> Iterator[Choice]:
    node = course.nodes[state.node]
    if state.stage or (state.progress and node.kind is Kind.BARRIER):
        yield from climbs(course, state, marks, (node.index,))
        return
    for way in ways(course, state, marks):
        path, tackled = way.path(), []
        if way.length <= 0:
            there = state if len(path) == 1 else state.at(path[-1])
            tackled = list(_tackle(course, there, marks, path))
        if tackled or (way.length <= 0 and len(path) == 1):
            yield from tackled
        else:
            yield from running.moves(course, state, marks, way)
    if course.flees and course.track.has_tricks and not state.progress:
        yield from tricks(course, state, marks)
    just_passed = node.before if len(node.before) == 1 and not state.offset + state.progress else []
    if course.flees and just_passed and course.nodes[just_passed[0]].kind is Kind.HIDE:
        yield running.hide(course, state, tuple(just_passed), 0)


def _tackle(
    course: Course, state: RunnerState, marks: ChangedPieces, path: tuple[int, ...]
) -> Iterator[Choice]:
    """The ways past what the runner is standing at."""
    node = course.nodes[state.node]
    if node.kind in OBSTACLES:
        yield from jumps(course, state, marks, path)
        yield from climbs(course, state, marks, path)
    elif node.kind is Kind.WATER:
        yield from swims(course, state, marks, path)
    elif node.hindrance:
        yield from opens(course, state, marks, path)
    elif isinstance(finish := node.piece, Finish) and course.flees and len(path) == 1:
        done = state.progress + 1
        mark = node.index if finish.shared and done >= finish.actions else None
        yield staying(Act.FINISH, state._replace(progress=done), mark)
