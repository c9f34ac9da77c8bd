"""What a choice leads to, as far as one viewer can tell from what is in sight."""

from collections.abc import Iterator
from functools import cached_property
from math import prod
from typing import NamedTuple

from attrs import evolve

from chase.engine.action import Choice, Result
from chase.engine.actions.doors import expected_actions
from chase.engine.actions.powers import can_use, ongoing
from chase.engine.contact import makes_contact, meets, presence, sweep
from chase.engine.course import Course
from chase.engine.node import Kind, Node
from chase.engine.referee import Referee
from chase.engine.roll_tree import leaves
from chase.engine.state import IN_PLAY, RunnerState, Status
from chase.play.action_records import WELL
from chase.play.gaps import nearest_foe
from chase.play.visibility import Sight
from rules.sheet import Vision


class Reach(NamedTuple):
    """Where a runner could go on to."""

    nodes: frozenset[int]
    goes_on: bool
    """Whether some way leads out of sight."""


class RouteAhead(NamedTuple):
    """The shortest way along a route, as far as it is in sight."""

    nodes: tuple[Node, ...]
    whole: bool

    @property
    def length(self) -> int:
        return sum(node.length for node in self.nodes)


class Foresight:
    """One runner's view ahead. For the players, a foe's sheet and the unseen play no part."""

    def __init__(self, referee: Referee, sight: Sight, runner: int) -> None:
        self.referee, self.sight, self.runner = referee, sight, runner
        self.track, self.chase = sight.track, sight.chase
        self.course, self.state = referee.course(self.chase, runner), self.chase.states[runner]
        foes = referee.in_play(self.chase, referee.foes_of(runner))
        self._foes = [foe for foe in foes if foe in sight.runners]
        self._all_in_sight = self._foes == foes
        self._leads_nowhere: dict[int, bool] = {}

    def route(self, entries: tuple[int, ...]) -> RouteAhead:
        """The way from the first of these routes to the end of them all."""
        last, found = max(map(self.track.lane_end, entries)), dict[int, RouteAhead]()
        for node in reversed(self.track.nodes[entries[0] : last + 1]):
            if node.index not in self.sight.nodes:
                continue
            onward = [n for n in node.next if n <= last and self.course.admits(n)]
            onward = [n for n in onward if n in entries] or onward
            rest = min(
                (found[n] for n in onward if n in found),
                key=lambda way: (way.nodes[-1].kind is Kind.DEAD_END, not way.whole, way.length),
                default=RouteAhead((), not onward),
            )
            found[node.index] = RouteAhead((node, *rest.nodes), rest.whole)
        return found.get(entries[0], RouteAhead((), False))

    def strands(self, choice: Choice) -> bool:
        """Whether a move gives up the last way to safety, or for a pursuer to any quarry."""
        end = success(choice)
        if not choice.routes or any(True for _ in self._met(end, choice)):
            return False
        return self._is_lost_from(end.state.node) and not self._is_lost_from(self.state.node)

    def stopped_at(self, choice: Choice) -> Node | None:
        """The dead end, or the piece that the runner cannot pass, at which a move's way ends."""
        reach = self._reach(self.runner, success(choice).state.node)
        ends = (self.track[index] for index in sorted(reach.nodes))
        barred = self._barred(self.runner)
        return next((it for it in ends if it.kind is Kind.DEAD_END or it.index in barred), None)

    def runs_into(self, choice: Choice) -> int | None:
        """The first foe in sight that a move would meet, if it goes well."""
        return next(self._met(success(choice), choice), None)

    def stays_hidden(self, place: int, vision: Vision = Vision.NIGHT_VISION) -> float:
        """The chance that no pursuer finds a hider. For the players, each has this `vision`."""
        searches = (self.referee.search(it, place) for it in self._coming_to(place, vision))
        return prod(1 - float(search.chance) for search in searches if search)

    def delays(self, trick: int) -> list[float]:
        """The actions that a trick costs on average, for each pursuer that would come to it."""
        coming = self._coming_to(trick, Vision.NORMAL)
        return [expected_actions(course, self.track[trick]) for course in coming]

    def _coming_to(self, place: int, vision: Vision) -> list[Course]:
        """The pursuers that may yet reach a node. The players take each for an ordinary one."""
        referee, chase = self.referee, self.chase
        if self.sight.gm:
            everyone = (referee.whereabouts(n, chase.states[n], chase.marks) for n in self._foes)
            coming = (it.runner for it in everyone if referee.onward(it) >> place & 1)
            return [referee.course(chase, foe) for foe in coming]
        behind = [foe for foe in self._foes if chase.states[foe].node <= place]
        count = len(behind) + len(self.sight.remembered) or int(not self._all_in_sight)
        sheet = evolve(self.course.runner, skills={}, perception=0, pressure=0, bonus=0)
        return [Course(self.track, evolve(sheet, vision=vision))] * count

    def _met(self, end: Result, choice: Choice) -> Iterator[int]:
        if not makes_contact(choice.kind, end):
            return
        swept = sweep(self.course, self.state, choice.kind, end)
        for foe in sorted(self._foes, key=lambda foe: self.track.line(self.chase.states[foe])):
            state = self.chase.states[foe]
            there = presence(self.track, state, self.track.spot(state))
            if meets(swept, there, flees=self.course.flees):
                yield foe

    def _is_lost_from(self, start: int) -> bool:
        if start not in self._leads_nowhere:
            reach = self._reach(self.runner, start)
            self._leads_nowhere[start] = not (reach.goes_on or self._has_a_goal(reach))
        return self._leads_nowhere[start]

    def _has_a_goal(self, reach: Reach) -> bool:
        kinds = {self.track[index].kind for index in reach.nodes}
        if self.course.flees:
            return not kinds.isdisjoint((Kind.FINISH, Kind.HIDE))
        unsure = not self._all_in_sight or self._quarry_reach.goes_on
        return (unsure and Kind.FINISH in kinds) or bool(reach.nodes & self._quarry_reach.nodes)

    @cached_property
    def _quarry_reach(self) -> Reach:
        each = [
            Reach(frozenset([state.node]), False)
            if (state := self.chase.states[foe]).status is Status.HIDING
            else self._reach(foe, state.node)
            for foe in self._foes
        ]
        nodes = frozenset[int]().union(*(it.nodes for it in each))
        return Reach(nodes, any(it.goes_on for it in each))

    def _reach(self, runner: int, start: int) -> Reach:
        barred, admits = self._barred(runner), self.referee.courses[runner].admits
        nodes, waiting, goes_on = set[int](), [start], False
        while waiting:
            if (index := waiting.pop()) not in self.sight.nodes:
                goes_on = True
            elif index not in nodes:
                nodes.add(index)
                waiting += () if index in barred else filter(admits, self.track[index].next)
        return Reach(frozenset(nodes), goes_on)

    def _barred(self, runner: int) -> frozenset[int]:
        if not self.sight.shows_sheet(runner):
            return frozenset()
        return self.referee.access_now(runner, self.chase.states[runner]).barred - self.chase.marks


def success(choice: Choice) -> Result:
    """How a choice ends if all goes well."""
    ends = [end for _, end in leaves(choice.tree)]
    return next((end for end in ends if end.outcome in WELL), ends[0])


def foe_reach(referee: Referee, sight: Sight, runner: int, *, warned: bool) -> list[RunnerState]:
    """The furthest that the nearest foe in sight could get with its next action, on each route.

    The players can judge how fast it moves, but not what it can jump or climb. If the viewer
    is `warned` of its powers, it includes any burst of speed that it is keeping for a foe.
    """
    nearest, states = nearest_foe(sight, runner), sight.chase.states
    if nearest is None or states[runner].status not in IN_PLAY or not states[nearest.foe].ready:
        return []
    state = states[nearest.foe]
    for power in referee.runners[nearest.foe].powers if warned else ():
        if power.near and not power.actions and can_use(power, state):
            state = state.under(ongoing(power))
    chase = sight.chase.with_state(nearest.foe, state)
    furthest: dict[tuple[int, ...], RunnerState] = {}
    for choice in sorted(referee.choices(chase, nearest.foe), key=lambda it: it.distance):
        if choice.kind.travels or (choice.kind.crosses and sight.gm):
            furthest[choice.routes] = RunnerState(success(choice).state.position)
    ends = [end for routes, end in furthest.items() if routes or len(furthest) == 1]
    return [end for end in ends if end.node in sight.nodes]
