"""Warnings about a valid chase: a certain outcome, an impassable piece or a useless route."""

from collections import deque
from collections.abc import Iterator
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple

from chase.engine.course import Course
from chase.engine.node import Kind, Node
from chase.engine.referee import Referee
from chase.engine.reuse import reuse_choices
from chase.engine.state import ChangedPieces
from chase.engine.track import Track
from chase.odds.arrival import Arrivals, arrivals
from chase.odds.results import Escape, Fate, Forecast, Method, Progress, is_crowd
from chase.odds.style_policy import StylePolicy
from chase.scenario.model import Scenario, Style, copies, fold

CERTAIN = 0.97
_MOST_EXTRA, _MOST_EXTRA_IF_SHORTEST = 2, 5
"""The most extra actions that a useful route may cost. The shortest route is allowed more."""
_NO_MARKS: ChangedPieces = frozenset()
_last_analysed = deque[Referee](maxlen=1)
"""An edit leaves most of the last version's choices as they were."""


class CertainOutcome(NamedTuple):
    """A quarry whose escape or capture is almost certain."""

    quarry: int
    escaped: float
    sampled: bool = False


class Impassable(NamedTuple):
    """A piece that a runner can reach but cannot pass."""

    runner: int
    node: int
    way_round: bool


class UselessRoute(NamedTuple):
    """A route that no one has a reason to take."""

    entry: int
    detour: float | None
    """The fewest extra actions that it costs anyone; None if no one can get through."""


Concern = CertainOutcome | Impassable | UselessRoute
Detours = dict[int, dict[int, float]]
"""At one fork: by runner, then by a route's first node, the extra actions that it costs."""


class Analysis(NamedTuple):
    """Everything slow that the planner shows."""

    forecast: Forecast
    concerns: list[Concern]
    detours: dict[int, Detours]
    arrivals: dict[int, Arrivals]


def analyse(scenario: Scenario, progress: Progress) -> Iterator[Analysis]:
    """A job for the worker process. A crowd's odds come roughly first, and closely last."""
    # Imported here to keep NumPy out of the app, which needs only the types in this module.
    from chase.planning.scenario_odds import forecasts_of

    referee = Referee(Track(scenario))
    for earlier in _last_analysed:
        reuse_choices(referee, earlier)
    _last_analysed.append(referee)
    forecasts = forecasts_of(referee, progress)
    forecast, concerns = next(forecasts), list[Concern](impassable_pieces(referee))

    def with_odds(detours: dict[int, Detours], times: dict[int, Arrivals]) -> Analysis:
        certain = certain_outcomes(forecast.escape, scenario)
        return Analysis(forecast, [*certain, *concerns], detours, times)

    if is_crowd(scenario):
        yield with_odds({}, {})
    detours = detours_of(referee, progress)
    concerns += useless_routes(referee, detours)
    yield with_odds(detours, {})
    yield with_odds(detours, times := arrivals(referee, progress))
    if closer := next(forecasts, None):
        forecast = closer
        yield with_odds(detours, times)


def distinct_runners(scenario: Scenario) -> list[int]:
    """The index of each runner, but only of the first of the copies that a `count` makes."""
    sizes = [len(copies(runner)) for runner in scenario.as_written()]
    return list(accumulate(sizes[:-1], initial=0))


def fates_as_written(escape: Escape, scenario: Scenario) -> dict[int, Fate]:
    """Each quarry's fate. The copies that a `count` makes have their average, under the first."""
    fates = {}
    for first, runner in zip(distinct_runners(scenario), scenario.as_written(), strict=True):
        if first in escape.fates:
            each = [escape.fates[first + n] for n in range(runner.count)]
            fates[first] = Fate(*map(fmean, zip(*each, strict=True)))
    return fates


def starting_course(referee: Referee, runner: int, *, lit: bool = False) -> Course:
    """A runner's figures as the chase begins, with the friend that it carries."""
    course = referee.lit_course(runner) if lit else referee.courses[runner]
    return course.now(referee.entering(runner))


def certain_outcomes(escape: Escape, scenario: Scenario) -> list[CertainOutcome]:
    """The quarry who almost always escape, or almost never do."""
    chances = {quarry: fate.escaped for quarry, fate in fates_as_written(escape, scenario).items()}
    sampled = escape.method is Method.SAMPLED
    return [
        CertainOutcome(n, p, sampled) for n, p in chances.items() if not 1 - CERTAIN < p < CERTAIN
    ]


def impassable_pieces(referee: Referee) -> Iterator[Impassable]:
    """The impassable pieces that a runner can reach and that no one else can open for it."""
    nodes = referee.track.nodes
    finishes = sum(1 << node.index for node in nodes if node.kind is Kind.FINISH)
    accesses = {n: referee.access_now(n, referee.entering(n)) for n in _on_foot(referee)}
    opened = frozenset(
        node.index
        for node in nodes
        if getattr(node.piece, "stays_open", False)
        and any(node.index not in access.barred for access in accesses.values())
    )
    for runner, access in accesses.items():
        reached = access.onward(referee.entering(runner).node, opened)
        for node in sorted(access.barred - opened):
            if reached >> node & 1:
                yield Impassable(runner, node, bool(reached & finishes))


def detours_of(referee: Referee, progress: Progress | None = None) -> dict[int, Detours]:
    """The extra actions that each route costs each runner, by the fork's node."""
    policies = {n: StylePolicy(referee, n, Style.SENSIBLE) for n in _on_foot(referee)}
    forks = [node for node in referee.track.nodes if node.kind is Kind.FORK]
    found: dict[int, Detours] = {fork.index: {} for fork in forks}
    # From the end back, so that each step has only a short way that is not yet worked out.
    for done, fork in enumerate(reversed(forks)):
        for runner, policy in policies.items():
            if progress:
                progress(done / len(forks))
            found[fork.index][runner] = _detours(referee, runner, policy, fork)
    return found


def useless_routes(referee: Referee, by_fork: dict[int, Detours]) -> Iterator[UselessRoute]:
    """The routes that are of no use to anyone. A dead end is assumed to be deliberate."""
    for index, detours in by_fork.items():
        fork = referee.track[index]
        for entry in fork.next if any(detours.values()) else ():
            if not _has_a_purpose(referee, fork, entry) and not _is_worth_taking(
                referee, entry, detours
            ):
                costs = [own[entry] for own in detours.values() if entry in own]
                yield UselessRoute(entry, min(costs, default=None))


def _on_foot(referee: Referee) -> list[int]:
    return [n for n in distinct_runners(referee.scenario) if not referee.runners[n].carried_by]


def _detours(referee: Referee, runner: int, policy: StylePolicy, fork: Node) -> dict[int, float]:
    """For each route open to a runner, its extra actions over the route that it would take."""
    course, first = starting_course(referee, runner), referee.entering(runner)
    access = referee.access_now(runner, first)
    if not access.onward(first.node, _NO_MARKS) >> fork.index & 1:
        return {}
    costs = {
        entry: policy.expected_actions(first.at(course.onto(entry, _NO_MARKS)[-1]), _NO_MARKS)
        for entry in fork.next
        if access.gets_through(entry, _NO_MARKS)
    }
    taken = policy.pick(course, first.at(fork.index), _NO_MARKS).routes
    usual = next(
        (costs[entry] for entry in taken if entry in costs), min(costs.values(), default=0)
    )
    return {entry: cost - usual for entry, cost in costs.items()}


def _has_a_purpose(referee: Referee, fork: Node, entry: int) -> bool:
    """Whether a route is a dead end, is named in orders, or has a trick or a hiding place."""
    track, route = referee.track, referee.track[entry].route
    assert route
    within = track.nodes[entry : track.lane_end(entry) + 1]
    orders = {(fold(at), fold(way)) for r in referee.runners for at, way in r.orders.items()}
    ordered = (fold(fork.name), fold(route.name)) in orders
    return route.dead_end or ordered or any(n.kind in (Kind.HIDE, Kind.TRICK) for n in within)


def _is_worth_taking(referee: Referee, entry: int, detours: Detours) -> bool:
    """Whether a route is quick enough for someone, or slows a pursuer more than a quarry."""

    def time(runner: int) -> float:
        return detours[runner].get(entry, float("inf")) * referee.courses[runner].action_time

    track = referee.track
    fork = track[track[entry].before[0]]
    allowed = _MOST_EXTRA_IF_SHORTEST if track[entry].left == fork.left else _MOST_EXTRA
    able = [runner for runner, own in detours.items() if entry in own]
    followers = [pursuer for pursuer in referee.pursuers if detours.get(pursuer)]
    return any(detours[runner][entry] <= allowed for runner in able) or any(
        time(pursuer) > time(quarry) * 1.5
        for quarry in referee.quarry
        if quarry in able
        for pursuer in followers
    )
