"""Each runner's moves as a transition table, filled from the engine as far as it is asked for."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from operator import attrgetter, itemgetter
from typing import NamedTuple

import numpy as np

from chase.engine.action import ActionKind, Choice, Result, staying
from chase.engine.actions.waiting import WAIT
from chase.engine.contact import Sweep, halted, makes_contact, sweep
from chase.engine.effects import Effect
from chase.engine.referee import Referee
from chase.engine.roll_tree import leaves
from chase.engine.state import Status
from chase.engine.upkeep import after_upkeep
from chase.odds.arrays import Array, Catalog, Column, Lookup
from chase.odds.progress import ProgressMeter
from chase.odds.state_index import OUT, StateIndex
from chase.odds.style_policy import StylePolicy
from chase.scenario.model import Outcome, Style

Policies = Callable[[int, Style], StylePolicy]
"""Gives a runner's policy in a style, and keeps it."""

HOLDING = 0
"""The context of a pursuer that stays put. Any other context is made by `context`."""
NO_MENU, STAND_STILL = 0, 1
"""The menus of a chase that is over, and of one in which nobody has acted yet."""
_COSTS = (130e-6, 650e-6, 10e-9, 55e-6)
_NO_NODES: frozenset[int] = frozenset()


def context(lit: Array | int = 0, nodes: Array | int = 0) -> Array | int:
    """What a style's choice takes from the other runners, as one number.

    `nodes` is a number in `Tables.node_sets`: the trail that a pursuer follows, or the tricks
    that are worth a quarry's while.
    """
    return 1 + lit + 2 * nodes


class Transition(NamedTuple):
    """One way that a choice can end for the runner who makes it."""

    chance: float
    cumulative: float
    """The chance of this transition or an earlier one of the same choice."""
    rank: int
    """Which choice of its menu it belongs to."""
    before: int
    after: int
    furthest: int = -1
    """No one further along the line than this is touched."""
    affects_others: bool = False
    """Whether it can change anything for the others, short of touching them."""
    routes: int = 0
    mark: int = -1
    effects: int = 0
    """A number in `Tables.effects`."""
    kind: ActionKind = WAIT
    result: Result | None = None


class Menu(NamedTuple):
    """The choices open to a style in one state, as a run of rows in the transition table."""

    first: int
    size: int
    choices: Sequence[Choice] = ()


class Tables:
    """The transitions and menus of every runner, and columns that read them as arrays."""

    def __init__(
        self, referee: Referee, styles: Sequence[Style], ends: int, policies: Policies | None = None
    ) -> None:
        self.referee, self.styles, self.meter = referee, styles, ProgressMeter()
        self.states = StateIndex(referee, ends)
        self.effects = Catalog[tuple[Effect, ...]](())
        self.node_sets: Catalog[frozenset[int]] = Catalog(_NO_NODES)
        self.transitions = [Transition(1.0, 1.0, 0, 0, 0)]
        self.menus = [Menu(0, 0), Menu(0, 1)]
        self._spans: list[tuple[int, int]] = []
        self._sweeps: list[tuple[int, ...]] = []
        self._alike = cache(referee.first_alike)
        self._policies = policies or cache(partial(StylePolicy, referee))
        self._listed: dict[tuple[object, ...], int] = {}
        self.menu, self.only = Lookup(cache(self._menu)), Lookup(cache(self._only))
        self.tricks = Lookup(self._tricks)
        self.marked = Lookup(self.states.marked)
        self.joined, self.trail_from = Lookup(self._joined), Lookup(self._trail_from)
        self._swept = Lookup(cache(self._sweep))
        self.steps = self.cells = self.rulings = 0
        """The batches of moves made, the numbers in them, and the questions put to the engine."""
        self._add_columns()

    @property
    def work(self) -> float:
        """The work done so far, in about the seconds that it takes.

        It is counted and not timed, so that a search with a budget is the same on any machine.
        """
        counts = len(self.transitions), self.steps, self.cells, self.rulings
        return sum(count * cost for count, cost in zip(counts, _COSTS, strict=True))

    def _add_columns(self) -> None:
        table = self.transitions
        self.first, self.size = (Column(self.menus, itemgetter(n), np.intp) for n in range(2))
        self.breadth = Column(self.menus, lambda menu: len(menu.choices), np.intp)
        self.chance, self.cumulative = (Column(table, itemgetter(n), float) for n in range(2))
        self.rank, self.after, self.routes, self.mark, self.effects_of = (
            Column(table, attrgetter(name), np.intp)
            for name in ("rank", "after", "routes", "mark", "effects")
        )
        self.furthest = Column(table, attrgetter("furthest"), np.int64)
        self.affects_others = Column(table, attrgetter("affects_others"), bool)
        self._span = Column(self._spans, tuple, np.int64, 2)
        self._sweep_row = Column(self._sweeps, tuple, np.int64, len(Sweep._fields) + 1)

    def policy(self, runner: int) -> StylePolicy:
        """The runner's style. Runners that are alike share one, with all that it has worked out."""
        return self._policies(self._alike(runner), self.styles[runner])

    def sweeps(self, transitions: Array) -> Sweep:
        """What each transition covers. One with fewer spans than another repeats its last."""
        first, last, *rest = self._sweep_row(self._swept(transitions)).T
        nth = [np.minimum(first + n, last) for n in range(int((last - first).max()) + 1)]
        return Sweep._make(([self._span(span).T for span in nth], *rest))

    def halted(self, transition: int, foe: int) -> int:
        """The runner's state if it is stopped where it met the foe."""
        it, states = self.transitions[transition], self.states
        assert it.result
        result = halted(it.kind, it.result, states.items[foe].state)
        if result is it.result:
            return it.after
        runner, state, marks, *_ = states.items[it.before]
        result = after_upkeep(self.referee.courses[runner], it.kind, state, result)
        return states.number(runner, result.state, marks)

    def _menu(self, number: int, context: int) -> int:
        self.meter.tick()
        runner, state, marks, *_ = self.states.items[number]
        if number <= OUT or state.status is Status.HIDING:
            return self._list(number, ())
        if context == HOLDING:
            return self._list(number, (staying(WAIT, state),))
        cues, lit = divmod(context - 1, 2)
        alike = self._alike(runner)
        course = self.referee.lit_course(alike) if lit else self.referee.courses[alike]
        ranked = self.policy(runner).ranking(course, state, marks, self.node_sets.items[cues])
        return self._list(number, ranked if self.styles[runner] is Style.BEST else ranked[:1], lit)

    def _tricks(self, number: int, _: int) -> int:
        runner, state, marks, *_rest = self.states.items[number]
        at_hand = self.policy(runner).tricks_at_hand(state, marks) if state.ready else _NO_NODES
        return self.node_sets.number(at_hand)

    def _only(self, menu: int, rank: int) -> int:
        """The menu with just one of its choices."""
        first, size, choices = self.menus[menu]
        if len(choices) < 2:
            return menu
        ranks = [it.rank for it in self.transitions[first : first + size]]
        self.menus.append(Menu(first + ranks.index(rank), ranks.count(rank), [choices[rank]]))
        return len(self.menus) - 1

    def _list(self, number: int, choices: Sequence[Choice], lit: int = 0) -> int:
        key = (number, lit, *[choice.key for choice in choices])
        if (menu := self._listed.get(key)) is None:
            first = len(self.transitions)
            for rank, choice in enumerate(choices):
                self._add_transitions(number, rank, choice)
            if not choices:
                self.transitions.append(Transition(1.0, 1.0, 0, number, number))
            menu = self._listed[key] = len(self.menus)
            self.menus.append(Menu(first, len(self.transitions) - first, choices))
        return menu

    def _add_transitions(self, before: int, rank: int, choice: Choice) -> None:
        states, track, table = self.states, self.referee.track, self.transitions
        runner, state, marks, _, _, prospects = states.items[before]
        course, kind = self.referee.courses[runner], choice.kind
        merged: dict[tuple[int, tuple[int, ...], int, int], tuple[float, Result]] = {}
        for chance, result in leaves(choice.tree):
            end, path, _, mark, caused = after_upkeep(course, kind, state, result)
            if result.outcome is Outcome.BAITED:
                # Its own leaving is no effect to share, since a foe may stop it short of the bait.
                end, caused = end._replace(status=Status.GONE), caused[1:]
            after = states.number(runner, end, marks if mark is None else marks | {mark})
            effects = self.effects.number(caused) if caused else 0  # type: ignore[arg-type]
            twin = merged.get(key := (after, path, -1 if mark is None else mark, effects))
            merged[key] = (chance + twin[0] if twin else chance), result
        cumulative, last = 0.0, len(table) + len(merged) - 1
        for (after, path, mark, effects), (chance, result) in merged.items():
            cumulative = 1.0 if len(table) == last else cumulative + chance
            taken = track.routes_in(path) if choice.routes else ()
            routes = self.node_sets.number(frozenset(taken)) if taken else 0
            affects = bool(routes or effects or state.resources.pending) or mark >= 0
            affects = affects or states.items[after].prospects != prospects
            furthest = track.line(result.state) if makes_contact(kind, result) else -1
            rest = furthest, affects, routes, mark, effects, kind, result
            table.append(Transition(chance, cumulative, rank, before, after, *rest))

    def _sweep(self, transition: int, _: int) -> int:
        it = self.transitions[transition]
        assert it.result
        runner, state, *_rest = self.states.items[it.before]
        spans, *rest = sweep(self.referee.courses[runner].now(state), state, it.kind, it.result)
        self._sweeps.append((len(self._spans), len(self._spans) + len(spans) - 1, *rest))
        self._spans += spans
        return len(self._sweeps) - 1

    def _joined(self, trail: int, routes: int) -> int:
        return self.node_sets.number(self.node_sets.items[trail] | self.node_sets.items[routes])

    def _trail_from(self, trail: int, node: int) -> int:
        """The trail without the forks that lie behind a node."""
        track, entries = self.referee.track, self.node_sets.items[trail]
        return self.node_sets.number(frozenset(e for e in entries if track[e].before[0] >= node))
