"""Choosing where and when the pursuer enters, so that both runners reach the end together."""

from collections.abc import Callable
from fractions import Fraction

from attrs import evolve, frozen

from chase.engine.lineup import Lineup
from chase.engine.node import Kind, Node
from chase.engine.units import feet
from chase.planning.generating.route_timing import PURSUER, QUARRY
from chase.planning.generating.trial_run import TrialRunner
from chase.scenario.model import Finish, Fork, Scenario

FINISH_ACTIONS = (2, 3, 4)
_SPREAD = 7
"""Roughly the quarry's actions of head start that turn no chance into a sure one."""


@frozen
class Staging:
    """Where and when the pursuer enters, and how long the finish takes."""

    entry: Node
    """Where the pursuer comes on. One too slow to catch up cuts across to a later place."""
    start: Fraction
    delay: int
    """A first guess at the pursuer's delay."""
    finish_actions: int
    lateness: Fraction
    """The share of the chase that goes by before the pursuer comes on."""


def staged(lineup: Lineup, quarry: TrialRunner, escape: Fraction, head_start: int) -> Staging:
    """Time the pursuer's entry on a track whose finish takes no actions yet.

    `head_start` is the fewest actions of delay to leave room for.
    """
    pursuer = TrialRunner(lineup, PURSUER)
    tempo = Fraction(lineup.courses[PURSUER].action_time, lineup.courses[QUARRY].action_time)
    slack = (escape - Fraction(1, 2)) * _SPREAD
    entries = [n for n in lineup.track.nodes if not n.lane and n.kind in (Kind.GROUND, Kind.FORK)]
    for entry in entries:
        chasing = _left(pursuer, entry) * tempo - slack
        wanting = head_start - (_left(quarry, entry) - chasing)
        if wanting <= FINISH_ACTIONS[-1]:
            break
    actions = next((n for n in FINISH_ACTIONS if n >= wanting), FINISH_ACTIONS[-1])
    whole = _left(quarry, entries[0]) + actions
    delay, start = round((whole - chasing) / tempo), feet(entries[0].left - entry.left)
    return Staging(entry, start, max(1, delay), actions, 1 - chasing / whole)


def finishing_in(scenario: Scenario, actions: int) -> Scenario:
    """Make every finish take this many actions, so that the last fork stays even."""
    return _with_finishes(scenario, lambda finish: evolve(finish, actions=actions))


def _with_finishes(scenario: Scenario, change: Callable[[Finish], Finish]) -> Scenario:
    *track, last = scenario.track
    if isinstance(last, Fork):
        routes = (evolve(r, finish=r.finish and change(r.finish)) for r in last.routes)
        last = evolve(last, routes=tuple(routes))
    return evolve(scenario, track=(*track, last), finish=change(scenario.finish))


def _left(runner: TrialRunner, node: Node) -> Fraction:
    return runner.run(node.index).actions
