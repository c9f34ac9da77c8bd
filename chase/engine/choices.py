"""The choices that the track puts before a runner. No other runner has any part in them."""

from collections.abc import Iterator

from chase.engine.action import Choice, staying
from chase.engine.actions import running
from chase.engine.actions.climbing import climbs
from chase.engine.actions.doors import TRICK, forces, opens, past_bait, tricks
from chase.engine.actions.flying import with_flights
from chase.engine.actions.jumping import jumps
from chase.engine.actions.swimming import swims
from chase.engine.actions.waiting import WAIT, finishing, forced
from chase.engine.actions.wind import with_wind
from chase.engine.course import Course
from chase.engine.node import Kind
from chase.engine.passage import Means, ways_past
from chase.engine.state import ChangedPieces, Dropped, RunnerState
from chase.engine.ways import ways
from chase.scenario.model import Finish

_NO_PROGRESS = (TRICK, running.HIDE)
_ON_FOOT = {
    Means.JUMP: jumps,
    Means.CLIMB: climbs,
    Means.SWIM: swims,
    Means.OPEN: opens,
    Means.FORCE: forces,
}
_MOST_KEPT = 20_000


def choices(course: Course, state: RunnerState, marks: ChangedPieces) -> tuple[Choice, ...]:
    """A runner's choices. With no other way on it drops its load, and failing that it waits."""
    if state.owed:
        return (forced(state),)
    course = course.now(state)
    if state.activity.turned:
        state = state.doing(turned=False, worked_back=0)
    key = state, course.at_hand(marks, state.node) if marks else marks
    if (found := course.offered.get(key)) is None:
        if len(course.offered) > _MOST_KEPT:
            course.offered.clear()
        found = course.offered[key] = _on_its_feet(course, *key)
    return found


def _on_its_feet(course: Course, state: RunnerState, marks: ChangedPieces) -> tuple[Choice, ...]:
    found = _ways_on(course, state, marks)
    if found and found[0].kind not in _NO_PROGRESS:
        return found
    if all(choice.kind in _NO_PROGRESS for choice in found) and carries(course, state):
        found = dropping(course, state, marks, Dropped.LOAD)
    if all(choice.kind in _NO_PROGRESS for choice in found):
        return (*found, staying(WAIT, state))
    return found


def dropping(
    course: Course, state: RunnerState, marks: ChangedPieces, what: Dropped
) -> tuple[Choice, ...]:
    """The choices that a runner has once it lets go of some gear."""
    lighter = state.without(what)
    return tuple(c._replace(drops=what) for c in _ways_on(course.now(lighter), lighter, marks))


def carries(course: Course, state: RunnerState) -> bool:
    sheet = course.laden(state.resources.dropped)
    return bool(sheet.load or sheet.hands)


def _ways_on(course: Course, state: RunnerState, marks: ChangedPieces) -> tuple[Choice, ...]:
    if course.stuck:
        return ()
    found = _unique(_on_foot(course, state, marks))
    if course.most_wind:
        found = tuple(with_wind(course, state, found, lambda c: _unique(_on_foot(c, state, marks))))
    if course.flight:
        found = with_flights(course, state, marks, found)
    if course.track.bait and not course.flees:
        found = tuple(past_bait(course, marks, choice) for choice in found)
    return found


def _unique(found: Iterator[Choice]) -> tuple[Choice, ...]:
    """Careful moves that end short of a fork are one choice; the longest stands for them.

    So are dashes that stop at a fork because both of its routes are worse.
    """
    kept: dict[object, Choice] = {}
    for choice in found:
        dash = choice.kind is running.TO_THE_EDGE
        key = (choice.path, choice.distance) if dash else choice.key
        if choice.distance > kept.setdefault(key, choice).distance:
            kept[key] = choice
    return tuple(kept.values())


def _on_foot(course: Course, state: RunnerState, marks: ChangedPieces) -> Iterator[Choice]:
    node = course.nodes[state.node]
    if state.position.stage or state.position.climbed:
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
    if course.flees and course.track.has_tricks and not state.midway:
        yield from tricks(course, state, marks)
    just_passed = (
        node.before if len(node.before) == 1 and not (state.offset or state.midway) else []
    )
    if course.flees and just_passed and course.nodes[just_passed[0]].kind is Kind.HIDE:
        yield running.hide(course, state, tuple(just_passed), 0)


def _tackle(
    course: Course, state: RunnerState, marks: ChangedPieces, path: tuple[int, ...]
) -> Iterator[Choice]:
    """The ways past what the runner is standing at."""
    node = course.nodes[state.node]
    for means, refusal in ways_past(course, node, state.resources.dropped).items():
        if not refusal and means in _ON_FOOT:
            yield from _ON_FOOT[means](course, state, marks, path)
    if isinstance(finish := node.piece, Finish) and course.flees and len(path) == 1:
        yield finishing(course, finish, state, marks)
