"""How `careful`, `reckless` and `sensible` runners choose: by the track alone, never by the foe."""

from typing import NamedTuple

from chase.engine.actions import leaving
from chase.engine.course import Course
from chase.engine.field import Field
from chase.engine.node import Kind
from chase.engine.state import Marks, State, Status
from chase.engine.tree import Choice, Roll, leaves
from chase.engine.units import FOOT
from chase.odds.orders import Choices, Orders, avoiding, by_habit
from chase.scenario.model import Act, Style

_NOTHING: frozenset[int] = frozenset()
# Every way of not finishing is nearly as bad as being put out; the small steps only rank them.
_HIDDEN, _STUCK, _OUT = 0.998, 0.999, 1.0


class Cost(NamedTuple):
    """Costs compare in this order: first the risk of never finishing, then the time."""

    risk: float
    actions: float


class Outlook(NamedTuple):
    """All that bears on the rest of a runner's way: itself, the marks, and routes it will shun."""

    state: State
    marks: Marks
    shunned: frozenset[int]


class Onward(NamedTuple):
    """One end of a choice: its chance, the actions that it loses, and the outlook after."""

    chance: float
    lost: int
    outlook: Outlook


class Stylist:
    """One runner's style. It works out the way ahead only as far as it is asked, and once."""

    def __init__(self, field: Field, runner: int, style: Style) -> None:
        self._field, self._runner, self._style = field, runner, style
        self._course = field.courses[runner]
        self._orders = Orders(self._course)
        self._costs: dict[Outlook, Cost] = {}

    def shunned(self, trail: frozenset[int], marks: Marks) -> frozenset[int]:
        """The routes that a pursuer passes up in order to follow a quarry's trail."""
        nodes, access = self._course.nodes, self._field.access[self._runner]
        return frozenset(
            other
            for entry in trail
            if (fork := nodes[entry].before[0]) not in self._orders.forks
            and access.gets_through(entry, marks)
            for other in nodes[fork].next
            if other != entry
        )

    def options(
        self, course: Course, state: State, marks: Marks, shunned: frozenset[int] = _NOTHING
    ) -> Choices:
        """The choices that its orders and habits leave open. `course` may be the lit one."""
        found = avoiding(self._orders.choices(course, state, marks), shunned)
        return by_habit(found, self._style) if len(found) > 1 else found

    def pick(
        self, course: Course, state: State, marks: Marks, shunned: frozenset[int] = _NOTHING
    ) -> Choice:
        return self.ranking(course, state, marks, shunned)[0]

    def ranking(
        self, course: Course, state: State, marks: Marks, shunned: frozenset[int] = _NOTHING
    ) -> list[Choice]:
        return self.ranked(self.options(course, state, marks, shunned), state, marks, shunned)

    def ranked(
        self, found: Choices, state: State, marks: Marks, shunned: frozenset[int] = _NOTHING
    ) -> list[Choice]:
        """Least risk first, then fewest expected actions, then no roll, then file order."""
        if len(found) == 1:
            return list(found)
        here = self._outlook(state, marks, shunned)

        def rank(choice: Choice) -> tuple[float, float, bool]:
            ends = self._ends(choice, here)
            for end in ends:
                self._solve(end.outlook)
            risk, actions = self._cost(ends, None)
            return round(risk, 10), round(actions, 8), isinstance(choice.tree, Roll)

        return sorted(found, key=rank)

    def expected_actions(self, state: State, marks: Marks) -> float:
        """How many more actions this runner needs on average, left to itself."""
        return (
            state.stall + state.prone + self._solve(self._outlook(state, marks, _NOTHING)).actions
        )

    def _outlook(self, state: State, marks: Marks, shunned: frozenset[int]) -> Outlook:
        """Whatever lies behind is forgotten, so that outlooks meet."""
        if state.stall or state.prone or state.status is Status.OFFSTAGE:
            status = Status.RUNNING if state.status is Status.OFFSTAGE else state.status
            state = state._replace(stall=0, prone=False, status=status)
        node = state.node
        if marks and min(marks) < node:
            marks = frozenset(index for index in marks if index >= node)
        if shunned and min(shunned) <= node:
            shunned = frozenset(index for index in shunned if index > node)
        return Outlook(self._course.essence(state), marks, shunned)

    def _ends(self, choice: Choice, here: Outlook) -> list[Onward]:
        return [
            Onward(
                chance,
                result.state.stall + result.state.prone,
                self._outlook(result.state, here.marks, here.shunned),
            )
            for chance, result in leaves(choice.tree)
        ]

    def _solve(self, first: Outlook) -> Cost:
        """Depth first, with a stack of its own, since a long track is deeper than Python's."""
        costs, stack = self._costs, [first]
        opened: dict[Outlook, list[list[Onward]]] = {}
        while stack:
            here = stack[-1]
            if here in costs:
                stack.pop()
            elif here in opened:
                options = (self._cost(ends, here) for ends in opened.pop(here))
                costs[here] = min(options, key=lambda cost: (round(cost.risk, 10), cost.actions))
            elif (ended := self._ended(here)) is not None:
                costs[here] = ended
            elif options_here := self._ways_on(here):
                opened[here] = options_here
                stack += [
                    end.outlook for ends in options_here for end in ends if end.outlook != here
                ]
            else:
                far = self._course.track.left(here.state) / FOOT
                costs[here] = Cost(_STUCK + far * 1e-9, 0.0)
        return costs[first]

    def _ways_on(self, here: Outlook) -> list[list[Onward]]:
        found = self.options(self._course, *here)
        if all(choice.act is Act.TRICK for choice in found):
            # An ordered trick is one action, and changes nothing that lies ahead.
            sprung = here.marks | {choice.node for choice in found}
            return [
                [end._replace(lost=end.lost + len(found)) for end in ends]
                for ends in self._ways_on(here._replace(marks=sprung))
            ]
        return [self._ends(c, here) for c in found if c.act not in (Act.WAIT, Act.TRICK)]

    def _ended(self, here: Outlook) -> Cost | None:
        state, course = here.state, self._course
        if state.status is not Status.RUNNING:
            return Cost(_HIDDEN if state.status is Status.HIDING else _OUT, 0.0)
        arrived = course.nodes[state.node].kind is Kind.FINISH
        if arrived and (not course.flees or leaving(course, state, here.marks)):
            return Cost(0.0, 0.0)
        return None

    def _cost(self, ends: list[Onward], here: Outlook | None) -> Cost:
        """A choice that can leave the runner `here` is tried until it does not."""
        risk, actions, onward = 0.0, 1.0, 0.0
        for chance, lost, outlook in ends:
            actions += chance * lost
            if outlook != here:
                cost = self._costs[outlook]
                risk += chance * cost.risk
                actions += chance * cost.actions
                onward += chance
        return Cost(risk / onward, actions / onward)
