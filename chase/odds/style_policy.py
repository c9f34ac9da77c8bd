"""How `careful`, `reckless` and `sensible` runners choose: by the track alone, never by the foe."""

from functools import cache, lru_cache
from typing import NamedTuple

from chase.engine.action import Choice
from chase.engine.actions.doors import TRICK, tricks
from chase.engine.actions.waiting import WAIT, leaving
from chase.engine.course import Course
from chase.engine.lineup import Lineup
from chase.engine.node import Kind
from chase.engine.roll_tree import Roll, leaves
from chase.engine.state import ChangedPieces, RunnerState, Status
from chase.engine.units import FOOT
from chase.odds.canonical import Canonical
from chase.odds.horizon import Horizon
from chase.odds.orders import Choices, Orders, avoiding, by_habit
from chase.scenario.model import Style

_NOTHING: frozenset[int] = frozenset()
# Every way of not finishing is nearly as bad as being put out; the small steps only rank them.
_HIDDEN, _STUCK, _OUT = 0.998, 0.999, 1.0
_MOST_KEPT = 100_000
_IDLE = (WAIT, TRICK)


Routes = frozenset[int]
Cost = tuple[float, float]
"""Costs compare in this order: first the risk of never finishing, then the actions."""


class Outlook(NamedTuple):
    """What a style plans from: the runner's state, the changed pieces, and routes to avoid."""

    state: RunnerState
    marks: ChangedPieces
    shunned: Routes
    horizon: int


Onward = tuple[float, int, Outlook]
"""One end of a choice: its chance, the actions that it loses, and the outlook after."""


class StylePolicy:
    """One runner's style, as a policy that makes the risk and then the expected actions least."""

    def __init__(self, lineup: Lineup, runner: int, style: Style) -> None:
        self._lineup, self._runner, self._style = lineup, runner, style
        self._course = lineup.courses[runner]
        self._orders = Orders(self._course)
        self._horizon = Horizon(self._course, lineup.access[runner])
        self._canonical = Canonical(self._course)
        self._between, self.shunned = cache(self._in_view), lru_cache(4096)(self._shunned)
        self._costs: dict[Outlook, Cost] = {}
        self._known_ends: dict[tuple[object, ...], tuple[Choice, list[Onward]]] = {}

    def _shunned(self, trail: frozenset[int], marks: ChangedPieces) -> frozenset[int]:
        """The routes that a pursuer passes up in order to follow a quarry's trail."""
        nodes, access = self._course.nodes, self._lineup.access[self._runner]
        return frozenset(
            other
            for entry in trail
            if (fork := nodes[entry].before[0]) not in self._orders.forks
            and access.gets_through(entry, marks)
            for other in nodes[fork].next
            if other != entry
        )

    def options(
        self, course: Course, state: RunnerState, marks: ChangedPieces, shunned: Routes = _NOTHING
    ) -> Choices:
        """The choices that its orders and habits leave open. `course` may be the lit one."""
        found = avoiding(self._orders.choices(course, state, marks), shunned)
        return by_habit(found, self._style) if len(found) > 1 else found

    def tricks_at_hand(self, state: RunnerState, marks: ChangedPieces) -> frozenset[int]:
        """The tricks that this runner would now consider springing."""
        course = self._course
        if not (self._style is Style.SENSIBLE and course.flees and course.track.has_tricks):
            return _NOTHING
        if not any(tricks(course.now(state), state, marks)):
            return _NOTHING
        return frozenset(c.node for c in self.options(course, state, marks) if c.kind is TRICK)

    def pick(self, course: Course, state: RunnerState, marks: ChangedPieces) -> Choice:
        """The choice of a runner that is alone on the track."""
        return self.ranking(course, state, marks)[0]

    def ranking(
        self, course: Course, state: RunnerState, marks: ChangedPieces, cues: Routes = _NOTHING
    ) -> list[Choice]:
        """The choices, best first.

        `cues` are nodes: the trail that a pursuer follows, or the tricks that pay a quarry.
        """
        shunned = self.shunned(cues, marks) if cues and not course.flees else _NOTHING
        found = self.options(course, state, marks, shunned)
        sprung = [c for c in found if c.kind is TRICK and c.node in cues] if cues else []
        return sprung or self.ranked(found, state, marks, shunned)

    def ranked(
        self, found: Choices, state: RunnerState, marks: ChangedPieces, shunned: Routes = _NOTHING
    ) -> list[Choice]:
        """Least risk first, then fewest expected actions, then no roll, then file order."""
        if len(found) == 1:
            return list(found)
        if len(self._costs) > _MOST_KEPT:
            self._costs.clear()
            self._known_ends.clear()
        here = self._outlook(state, marks, shunned, self._horizon.end(state))

        def rank(choice: Choice) -> tuple[tuple[int, int], bool]:
            ends = self._ends(choice, here)
            for _, _, end in ends:
                if end not in self._costs:
                    self._solve(end)
            return _rounded(self._cost(ends, None)), isinstance(choice.tree, Roll)

        return sorted(found, key=rank)

    def expected_actions(self, state: RunnerState, marks: ChangedPieces) -> float:
        """How many more actions this runner needs on average, left to itself, to the very end."""
        self._solve(here := self._outlook(state, marks, _NOTHING, self._horizon.last))
        return state.owed + self._costs[here][1]

    def _outlook(
        self, state: RunnerState, marks: ChangedPieces, shunned: Routes, horizon: int
    ) -> Outlook:
        """Whatever lies behind is forgotten, so that outlooks meet."""
        if state.status is Status.OFFSTAGE:
            state = state._replace(status=Status.RUNNING)
        if state.activity.prone or state.activity.stall:
            state = state.recovered()
        if marks:
            marks = self._between(marks, state.node, horizon)
        if shunned:
            shunned = self._between(shunned, state.node + 1, horizon)
        return Outlook(self._canonical.for_planning(state), marks, shunned, horizon)

    def _in_view(self, indexes: frozenset[int], first: int, horizon: int) -> frozenset[int]:
        nodes = self._course.nodes
        return frozenset(i for i in indexes if i >= first and nodes[i].anchor < horizon)

    def _ends(self, choice: Choice, here: Outlook) -> list[Onward]:
        """Each way that a choice can end. The choice is kept with them, so that its id holds."""
        _, marks, shunned, horizon = here
        if (known := self._known_ends.get(key := (id(choice), marks, shunned, horizon))) is None:
            merged: dict[RunnerState, float] = {}
            for chance, result in leaves(choice.tree):
                merged[result.state] = merged.get(result.state, 0.0) + chance
            ends = [
                (p, s.owed, self._outlook(s, marks, shunned, horizon)) for s, p in merged.items()
            ]
            known = self._known_ends[key] = choice, ends
        return known[1]

    def _solve(self, first: Outlook) -> None:
        """Depth first, with a stack of its own, since a long track is deeper than Python's."""
        costs, stack = self._costs, [first]
        opened: dict[Outlook, list[list[Onward]]] = {}
        while stack:
            here = stack.pop()
            if here in costs:
                continue
            if options := opened.pop(here, None):
                costs[here] = min((self._cost(ends, here) for ends in options), key=_rounded)
            elif (ended := self._ended(here)) is not None:
                costs[here] = ended
            elif options := self._ways_on(here):
                opened[here] = options
                stack.append(here)
                stack += [end for ends in options for _, _, end in ends if end != here]
            else:
                costs[here] = self._stuck(here.state)

    def _ways_on(self, here: Outlook) -> list[list[Onward]]:
        found = self.options(self._course, here.state, here.marks, here.shunned)
        if found[0].kind is TRICK and all(choice.kind is TRICK for choice in found):
            # An ordered trick is one action, and changes nothing that lies ahead.
            sprung = here.marks | {choice.node for choice in found}
            return [
                [(chance, lost + len(found), end) for chance, lost, end in ends]
                for ends in self._ways_on(here._replace(marks=sprung))
            ]
        return [self._ends(c, here) for c in found if c.kind not in _IDLE]

    def _ended(self, here: Outlook) -> Cost | None:
        state, course = here.state, self._course
        if state.status is not Status.RUNNING:
            return _HIDDEN if state.status is Status.HIDING else _OUT, 0.0
        if course.track.line(state) >= here.horizon:
            if not self._lineup.access_now(self._runner, state).can_finish(state.node, here.marks):
                return self._stuck(state)
            return 0.0, course.track.left(state) / course.stride
        arrived = course.nodes[state.node].kind is Kind.FINISH
        if arrived and (not course.flees or leaving(course, state, here.marks)):
            return 0.0, 0.0
        return None

    def _stuck(self, state: RunnerState) -> Cost:
        return _STUCK + self._course.track.left(state) / FOOT * 1e-9, 0.0

    def _cost(self, ends: list[Onward], here: Outlook | None) -> Cost:
        """A choice that can leave the runner `here` is tried until it does not."""
        risk, actions, onward = 0.0, 1.0, 0.0
        for chance, lost, outlook in ends:
            actions += chance * lost
            if outlook != here:
                further_risk, further_actions = self._costs[outlook]
                risk += chance * further_risk
                actions += chance * further_actions
                onward += chance
        return risk / onward, actions / onward


def _rounded(cost: Cost) -> tuple[int, int]:
    """Round a cost, so that two which differ only by floating-point error are a tie."""
    return round(cost[0] * 1e10), round(cost[1] * 1e8)
