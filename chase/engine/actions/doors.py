"""Getting by a door or a sprung trick, and springing one."""

from collections.abc import Iterator
from math import inf

from chase.engine.action import ActionKind, Choice, Result, hurt
from chase.engine.course import Course
from chase.engine.node import Kind, Node
from chase.engine.roll_tree import Tree, branch
from chase.engine.state import ChangedPieces, RunnerState
from chase.scenario.model import Door, Outcome
from rules.bts.rolls import flat_chance, skill
from rules.check import Check

OPEN = ActionKind(
    name="open",
    label="Get through",
    rule="A door or a sprung trick takes a set number of actions, or one for each try at a roll.",
    pose="work",
    crosses=True,
)
TRICK = ActionKind(
    name="trick",
    label="$piece",
    rule="A trick costs an action, works once, and holds up all who come behind.",
    pose="work",
)


def price(course: Course, node: Node) -> Check | int | None:
    """The check to try or the actions to spend; None at a door that this runner cannot open."""
    hindrance, runner = node.hindrance, course.runner
    assert hindrance is not None
    if hindrance.skill and (check := skill(runner, hindrance.skill)):
        return check
    if hindrance.chance:
        return flat_chance(runner, "chance", hindrance.chance)
    if hindrance.skill and not hindrance.actions and node.kind is Kind.DOOR:
        return None
    return hindrance.actions or 1


def expected_actions(course: Course, node: Node) -> float:
    """How many actions a door or a sprung trick costs this runner, on average."""
    cost = price(course, node)
    return float(1 / cost.chance if isinstance(cost, Check) else cost or inf)


def opens(
    course: Course, state: RunnerState, marks: ChangedPieces, path: tuple[int, ...]
) -> Iterator[Choice]:
    """`path` ends at the door, where the runner now stands."""
    node = course.nodes[state.node]
    if (cost := price(course, node)) is None:
        return
    beyond = path + course.onto(node.next[0], marks)
    stays_open = isinstance(node.hindrance, Door) and node.hindrance.stays_open
    tree: Tree[Result] = Result(
        state.at(beyond[-1]), beyond, mark=node.index if stays_open else None
    )
    if isinstance(cost, Check):
        tree = branch(cost, tree, hurt(Result(state, path, Outcome.BALKED), *node.hazard))
    elif state.activity.worked + 1 < cost:
        beyond, tree = path, Result(state.doing(worked=state.activity.worked + 1), path)
    yield Choice(OPEN, tree, beyond, node.index, 0, course.track.routes_in(path))


def tricks(course: Course, state: RunnerState, marks: ChangedPieces) -> Iterator[Choice]:
    """The tricks that a quarry has just passed: within a stride, and with nothing in between."""
    past = bool(state.offset)
    for node in course.track.way_back(state, course.stride):
        if node.kind is Kind.TRICK and past and node.index not in marks:
            yield Choice(
                TRICK, Result(state, here := (state.node,), mark=node.index), here, node.index
            )
        past = past or node.kind not in (Kind.TRICK, Kind.HIDE, Kind.FORK)
        own = len(node.before) == 1 and course.nodes[node.before[0]].kind is Kind.TRICK
        if not own and course.stops_at(node, state.resources.dropped, marks):
            return
