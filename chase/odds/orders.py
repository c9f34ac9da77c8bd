"""A runner's `orders`, and its style's habits, as limits on what it may choose."""

from collections.abc import Callable

from chase.engine import choices
from chase.engine.action import Choice
from chase.engine.actions.running import TO_THE_EDGE
from chase.engine.actions.wind import SPRINT, spends_wind
from chase.engine.course import Course
from chase.engine.node import OBSTACLES, Kind
from chase.engine.state import ChangedPieces, Dropped, RunnerState
from chase.scenario.model import Act, Style, fold
from chase.scenario.values import bare

Choices = tuple[Choice, ...]

_ACTS = {bare(act): act for act in Act}
_DROPS = {Act.DROP_HELD: Dropped.HELD, Act.DROP_LOAD: Dropped.LOAD}
_HABITS = {
    Style.CAREFUL: (Act.CAREFUL, Act.CLIMB),
    Style.RECKLESS: (Act.FLAT_OUT, Act.JUMP),
}
_HURRYING = (Act.FLAT_OUT, Act.TO_THE_EDGE, Act.SPRINT)
_RIVALS = {
    Act.CAREFUL: Act.FLAT_OUT,
    Act.FLAT_OUT: Act.CAREFUL,
    Act.CLIMB: Act.JUMP,
    Act.JUMP: Act.CLIMB,
}


def keeping(found: Choices, wanted: Callable[[Choice], object]) -> Choices:
    """The choices that are wanted, or all of them if none is."""
    return tuple(filter(wanted, found)) or found


def avoiding(found: Choices, routes: frozenset[int]) -> Choices:
    return keeping(found, lambda choice: routes.isdisjoint(choice.routes)) if routes else found


def by_habit(found: Choices, style: Style) -> Choices:
    """What a careful or a reckless runner would consider."""
    if style is Style.RECKLESS:
        found = keeping(found, lambda choice: choice.kind is SPRINT)
    if style in _HABITS:
        found = keeping(found, lambda choice: not spends_wind(choice) or style is Style.RECKLESS)
    for habit in _HABITS.get(style, ()):
        found = keeping(_preferring(found, habit), lambda choice: choice.kind is not TO_THE_EDGE)
    return found


def _preferring(found: Choices, act: Act, node: int | None = None) -> Choices:
    """Drop the opposite of `act`, such as flat out for careful, wherever `act` is on offer."""
    rival = _RIVALS[act]
    offered = {
        choice.node for choice in found if choice.kind.word == act and node in (None, choice.node)
    }
    return keeping(found, lambda choice: choice.kind.word != rival or choice.node not in offered)


class Orders:
    """One runner's `orders`, matched to the nodes of the track."""

    def __init__(self, course: Course) -> None:
        given = {fold(name): bare(order) for name, order in course.runner.orders.items()}
        self._acts: dict[int, Act] = {}
        self.forks: set[int] = set()
        """The forks at which the route is fixed."""
        shunned: set[int] = set()
        for node in course.nodes if given else ():
            if (order := given.get(fold(getattr(node.piece, "name", "")))) is None:
                continue
            if node.kind is Kind.FORK:
                routes = {entry: course.nodes[entry].route for entry in node.next}
                others = {e for e, route in routes.items() if route and bare(route.name) != order}
                if any(course.admits(entry) for entry in routes.keys() - others):
                    shunned |= others
                    self.forks.add(node.index)
            elif order in _ACTS:
                self._acts[node.index] = _ACTS[order]
        self._shunned = frozenset(shunned)

    def choices(self, course: Course, state: RunnerState, marks: ChangedPieces) -> Choices:
        """The runner's choices, less those that its orders rule out."""
        found = choices.choices(course, state, marks)
        if not self._acts:
            return avoiding(found, self._shunned)
        found = avoiding(self._lightened(course, state, marks, found), self._shunned)
        acts = self._acts
        for aside in (Act.TRICK, Act.HIDE):
            if ordered := tuple(
                c for c in found if c.kind.word == aside and acts.get(c.node) is aside
            ):
                return ordered
        # Care holds for any move that enters the piece, and outranks an order to hurry.
        found = keeping(
            found, lambda c: c.kind.word not in _HURRYING or not self._enters_with_care(c)
        )
        if acts.get(state.node) is Act.FLAT_OUT:
            found = keeping(found, lambda choice: choice.kind is not TO_THE_EDGE)
        for node in {choice.node for choice in found}:
            if (act := acts.get(node)) in _RIVALS:
                found = _preferring(found, act, node)
        return found

    def _enters_with_care(self, choice: Choice) -> bool:
        return any(self._acts.get(index) is Act.CAREFUL for index in choice.entered)

    def _lightened(
        self, course: Course, state: RunnerState, marks: ChangedPieces, found: Choices
    ) -> Choices:
        """An order to drop gear is obeyed on the piece, or on the way to an obstacle."""
        nodes = {state.node}
        nodes |= {i for c in found for i in c.path if course.nodes[i].kind in OBSTACLES}
        for index in sorted(nodes) if state.free else ():
            what = _DROPS.get(self._acts.get(index, Act.WAIT))
            if what and not state.resources.dropped & what:
                return choices.dropping(course, state, marks, what) or found
        return found
