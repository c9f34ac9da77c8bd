"""The engine's moves as tables, filled only as far as they are asked for."""

from collections.abc import Sequence
from functools import cache
from operator import attrgetter, itemgetter
from typing import NamedTuple

import numpy as np

from chase.engine.contact import Sweep, can_catch, can_find, halted, makes_contact, sweep
from chase.engine.referee import Referee
from chase.engine.roll_tree import Choice, Result, leaves, staying
from chase.engine.state import Status
from chase.odds.arrays import Array, Catalog, Column, Lookup
from chase.odds.progress import ProgressMeter
from chase.odds.state_index import OUT, Standings
from chase.odds.style_policy import StylePolicy
from chase.scenario.model import Act, Style

HOLDING = 0
"""The view of a pursuer that stays put. Any other is 1 + 2 × the trail it follows + its light."""
NO_MENU = 0
_NO_ROUTES: frozenset[int] = frozenset()


class End(NamedTuple):
    """One way that a choice can end for the runner who makes it."""

    chance: float
    up_to: float
    """The chance of this end or an earlier one of the same choice."""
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
    act: Act = Act.WAIT
    result: Result | None = None


class Menu(NamedTuple):
    """A run of ends: those of a style's one choice, or of all that `best` has to weigh."""

    first: int
    size: int
    choices: Sequence[Choice] = ()


class Tables:
    def __init__(self, referee: Referee, styles: Sequence[Style]) -> None:
        self.referee, self.styles, self.meter = referee, styles, ProgressMeter()
        self.standings = Standings(referee)
        self.trails: Catalog[frozenset[int]] = Catalog(_NO_ROUTES)
        self.ends: list[End] = []
        self.menus = [Menu(0, 0)]
        self._spans: list[tuple[int, int]] = []
        self._sweeps: list[tuple[int, int, int, int, bool, bool]] = []
        self._stylist = cache(lambda runner: StylePolicy(referee, runner, styles[runner]))
        self._listed: dict[tuple[object, ...], int] = {}
        self.menu, self.only = Lookup(cache(self._menu)), Lookup(cache(self._only))
        self.stalled, self.marked = Lookup(self.standings.stalled), Lookup(self.standings.marked)
        self.joined, self.trail_from = Lookup(self._joined), Lookup(self._trail_from)
        self._swept = Lookup(cache(self._sweep))
        self._add_columns()

    def _add_columns(self) -> None:
        ends = self.ends
        self.first, self.size = (Column(self.menus, itemgetter(n), np.intp) for n in range(2))
        self.breadth = Column(self.menus, lambda menu: len(menu.choices), np.intp)
        self.chance, self.up_to = (Column(ends, itemgetter(n), float) for n in range(2))
        self.rank, self.after, self.routes, self.mark = (
            Column(ends, attrgetter(name), np.intp) for name in ("rank", "after", "routes", "mark")
        )
        self.furthest = Column(ends, attrgetter("furthest"), np.int64)
        self.affects_others = Column(ends, attrgetter("affects_others"), bool)
        self._span = [Column(self._spans, itemgetter(n), np.int64) for n in range(2)]
        kinds = (np.intp, np.intp, np.int64, np.int64, bool, bool)
        self._sweep_of = [Column(self._sweeps, itemgetter(n), t) for n, t in enumerate(kinds)]

    def sweeps(self, ends: Array) -> tuple[Sweep, Array, Array]:
        """What each end covers, and whether it can catch a runner and find a hider."""
        swept = self._swept(ends)
        first, last, end, height, catches, finds = (column(swept) for column in self._sweep_of)
        nth = [np.minimum(first + n, last) for n in range(int((last - first).max()) + 1)]
        spans = tuple((self._span[0](span), self._span[1](span)) for span in nth)
        return Sweep(spans, end, height), catches, finds  # type: ignore[arg-type]

    def halted(self, end: int, foe: int) -> int:
        """The runner, stopped where it met the foe."""
        it, standings = self.ends[end], self.standings
        assert it.result
        result = halted(it.act, it.result, standings.items[foe].state)
        if result is it.result:
            return it.after
        runner, _, marks, *_ = standings.items[it.before]
        return standings.number(runner, result.state, marks)

    def _menu(self, number: int, view: int) -> int:
        self.meter.tick()
        runner, state, marks, *_ = self.standings.items[number]
        if number <= OUT or state.status is Status.HIDING:
            return self._list(number, ())
        if view == HOLDING:
            return self._list(number, (staying(Act.WAIT, state),))
        trail, lit = divmod(view - 1, 2)
        course = self.referee.lit_course(runner) if lit else self.referee.courses[runner]
        stylist = self._stylist(runner)
        shunned = stylist.shunned(self.trails.items[trail], marks) if trail else _NO_ROUTES
        ranked = stylist.ranking(course, state, marks, shunned)
        return self._list(number, ranked if self.styles[runner] is Style.BEST else ranked[:1], lit)

    def _only(self, menu: int, rank: int) -> int:
        """The menu with just one of its choices."""
        first, size, choices = self.menus[menu]
        if len(choices) < 2:
            return menu
        ranks = [end.rank for end in self.ends[first : first + size]]
        self.menus.append(Menu(first + ranks.index(rank), ranks.count(rank), [choices[rank]]))
        return len(self.menus) - 1

    def _list(self, number: int, choices: Sequence[Choice], lit: int = 0) -> int:
        key = (number, lit, *[choice.key for choice in choices])
        if (menu := self._listed.get(key)) is None:
            first = len(self.ends)
            for rank, choice in enumerate(choices):
                self._add_ends(number, rank, choice)
            if not choices:
                self.ends.append(End(1.0, 1.0, 0, number, number))
            menu = self._listed[key] = len(self.menus)
            self.menus.append(Menu(first, len(self.ends) - first, choices))
        return menu

    def _add_ends(self, before: int, rank: int, choice: Choice) -> None:
        standings, track = self.standings, self.referee.track
        runner, _, marks, _, reach = standings.items[before]
        merged: dict[tuple[int, tuple[int, ...], int], tuple[float, Result]] = {}
        for chance, result in leaves(choice.tree):
            mark = -1 if result.mark is None else result.mark
            after = standings.number(runner, result.state, marks if mark < 0 else marks | {mark})
            twin = merged.get(key := (after, result.path, mark))
            merged[key] = (chance + twin[0] if twin else chance), result
        up_to, last = 0.0, len(self.ends) + len(merged) - 1
        for (after, path, mark), (chance, result) in merged.items():
            up_to = 1.0 if len(self.ends) == last else up_to + chance
            taken = track.routes_in(path) if choice.routes else ()
            routes = self.trails.number(frozenset(taken)) if taken else 0
            affects_others = bool(routes) or mark >= 0 or standings.items[after].reach != reach
            furthest = track.line(result.state) if makes_contact(result) else -1
            news = furthest, affects_others, routes, mark
            self.ends.append(End(chance, up_to, rank, before, after, *news, choice.act, result))

    def _sweep(self, end: int, _: int) -> int:
        it = self.ends[end]
        assert it.result
        runner, state, *_rest = self.standings.items[it.before]
        swept = sweep(self.referee.courses[runner], state, it.act, it.result)
        first = len(self._spans)
        self._spans += swept.spans
        able = can_catch(it.act, it.result), can_find(it.act)
        self._sweeps.append((first, len(self._spans) - 1, swept.end, swept.height, *able))
        return len(self._sweeps) - 1

    def _joined(self, trail: int, routes: int) -> int:
        return self.trails.number(self.trails.items[trail] | self.trails.items[routes])

    def _trail_from(self, trail: int, node: int) -> int:
        """The trail without the forks that lie behind a node."""
        track, entries = self.referee.track, self.trails.items[trail]
        return self.trails.number(frozenset(e for e in entries if track[e].before[0] >= node))
