"""Getting by a door or a sprung trick, springing one, and being drawn off by bait."""

from collections.abc import Iterator
from math import inf

from chase.engine.action import ActionKind, Choice, Result, hurt
from chase.engine.course import Course
from chase.engine.node import Kind, Node
from chase.engine.passage import contest_for, price, resistance
from chase.engine.roll_tree import Tree, branch, mapped
from chase.engine.state import ChangedPieces, RunnerState, Status
from chase.scenario.model import Door, Outcome
from rules.check import Check, Term, percentile

OPEN = ActionKind(
    name="open",
    label="Get through",
    rule="Getting past a door or a trick takes a set number of actions. If it calls for a roll,"
    " each try takes an action.",
    pose="work",
    crosses=True,
)
FORCE = ActionKind(
    name="force",
    label="Force $place",
    rule="Forcing a door is a contest of strength, against the door or against those who hold it."
    " Each try takes an action.",
    pose="shove",
    crosses=True,
)
TRICK = ActionKind(
    name="trick",
    label="$piece",
    rule="A trick takes an action and can be used once. It holds up everyone who comes behind.",
    key="t",
    pose="work",
)


def expected_actions(course: Course, node: Node) -> float:
    """How many actions a door or a sprung trick costs this runner, on average."""
    cost = price(course, node)
    return float(1 / cost.chance if isinstance(cost, Check) else cost or inf)


def opens(
    course: Course, state: RunnerState, marks: ChangedPieces, path: tuple[int, ...]
) -> Iterator[Choice]:
    """The choice to get through a door or a trick. `path` ends at it."""
    cost = price(course, course.nodes[state.node])
    assert cost is not None
    yield _through(OPEN, cost, course, state, marks, path)


def forces(
    course: Course, state: RunnerState, marks: ChangedPieces, path: tuple[int, ...]
) -> Iterator[Choice]:
    """The choice to force a door. `path` ends at it."""
    against = resistance(course, course.nodes[state.node], marks)
    yield _through(FORCE, contest_for(course, against), course, state, marks, path)


def _through(
    kind: ActionKind,
    cost: Check | int,
    course: Course,
    state: RunnerState,
    marks: ChangedPieces,
    path: tuple[int, ...],
) -> Choice:
    node = course.nodes[state.node]
    beyond = path + course.onto(node.next[0], marks)
    stays_open = isinstance(node.hindrance, Door) and node.hindrance.stays_open
    tree: Tree[Result] = Result(
        state.at(beyond[-1]), beyond, mark=node.index if stays_open else None
    )
    if isinstance(cost, Check):
        tree = branch(cost, tree, hurt(Result(state, path, Outcome.BALKED), *node.hazard))
    elif state.activity.worked + 1 < cost:
        beyond, tree = path, Result(state.doing(worked=state.activity.worked + 1), path)
    return Choice(kind, tree, beyond, node.index, 0, course.track.routes_in(path))


def past_bait(course: Course, marks: ChangedPieces, choice: Choice) -> Choice:
    """A pursuer's choice, with a roll for each piece of dropped bait that it comes to."""
    bait = course.track.bait

    def tempted(result: Result) -> Tree[Result]:
        tree: Tree[Result] = result
        for count, index in reversed(list(enumerate(result.path[1:], 2))):
            if index in bait and index in marks and result.state.status is Status.RUNNING:
                check = percentile("bait", (Term(bait[index], "chance"),), (0, 100))
                taken = Result(result.state.at(index), result.path[:count], Outcome.BAITED)
                tree = branch(check, taken, tree)
        return tree

    return choice._replace(tree=mapped(choice.tree, tempted))  # type: ignore[arg-type]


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
