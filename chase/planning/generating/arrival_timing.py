"""Choosing where and when the pursuer enters, so that both runners reach the end together."""

from fractions import Fraction

from attrs import evolve, frozen

from chase.engine.lineup import Lineup
from chase.engine.node import Kind, Node
from chase.engine.units import feet
from chase.planning.generating.route_timing import PURSUER, QUARRY
from chase.planning.generating.trial_run import TrialRunner
from chase.scenario.model import Fork, Scenario

FINISH_ACTIONS = (2, 3, 4)
_SPREAD = 7
"""Roughly the quarry's actions of head start that turn no chance into a sure one."""


@frozen
class PursuerEntry:
    """Where and when the pursuer enters, and how long the finish takes."""

    entry: Node
    """Where the pursuer comes on. One too slow to catch up cuts across to a later place."""
    start: Fraction
    delay: int
    """A first guess at the pursuer's delay."""
    finish_actions: int
    lateness: Fraction
    """The share of the chase that goes by before the pursuer comes on."""


def time_entry(
    lineup: Lineup, quarry: TrialRunner, escape: Fraction, head_start: int
) -> PursuerEntry:
    """Time the pursuer's entry on a track whose finish takes no actions yet.

    `head_start` is the fewest actions of delay to leave room for.
    """
    pursuer = TrialRunner(lineup, PURSUER)
    tempo = Fraction(lineup.courses[PURSUER].action_time, lineup.courses[QUARRY].action_time)
    slack = (escape - Fraction(1, 2)) * _SPREAD
    entries = [n for n in lineup.track.nodes if not n.lane and n.kind in (Kind.GROUND, Kind.FORK)]
    for entry in entries:
        chasing = pursuer.run(entry.index).actions * tempo - slack
        wanting = head_start - (quarry.run(entry.index).actions - chasing)
        if wanting <= FINISH_ACTIONS[-1]:
            break
    actions = next((n for n in FINISH_ACTIONS if n >= wanting), FINISH_ACTIONS[-1])
    whole = quarry.run(entries[0].index).actions + actions
    delay, start = round((whole - chasing) / tempo), feet(entries[0].left - entry.left)
    return PursuerEntry(entry, start, max(1, delay), actions, 1 - chasing / whole)


def finishing_in(scenario: Scenario, actions: int) -> Scenario:
    """Make every finish take this many actions, so that the last fork stays even."""
    *track, last = scenario.track
    if isinstance(last, Fork):
        routes = (
            evolve(r, finish=r.finish and evolve(r.finish, actions=actions)) for r in last.routes
        )
        last = evolve(last, routes=tuple(routes))
    return evolve(scenario, track=(*track, last), finish=evolve(scenario.finish, actions=actions))
