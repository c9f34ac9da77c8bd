"""Setting one runner's Spd so that a chase against the other is close from start to end."""

from bisect import bisect_left
from fractions import Fraction

from attrs import evolve

from chase.engine.lineup import Lineup
from chase.engine.track import Track
from chase.planning.generating.trial_run import TrialRunner
from chase.scenario.model import Ground, Runner, Scenario, Side
from rules.conditions import Light, Terrain, Weather
from rules.pace import Pace, action_seconds

_FOES_TIME = {Side.PURSUER: Fraction(1), Side.QUARRY: Fraction(4, 3)}
"""How long the foe should take over a track, as a multiple of the player's time.

A faster pursuer would have to start out of sight, and a faster quarry almost within reach.
"""
_SPEEDS = range(4, 81)
_TEST_TRACK = (
    Ground(length=Fraction(120), terrain=Terrain.OBSTRUCTED, weather=Weather.SLICK, modifier=-10),
    Ground(length=Fraction(360), terrain=Terrain.OBSTRUCTED),
    Ground(length=Fraction(180), weather=Weather.LIGHT_RAIN),
    Ground(length=Fraction(60), terrain=Terrain.DENSE),
)
"""In about the proportions of the themes, which have hardly any clear, dry ground."""


def matched(foe: Runner, fixed: Runner) -> Runner:
    """A copy of `foe` with the Spd that makes it a match for `fixed`."""
    wanted = _seconds(fixed) * _FOES_TIME[foe.side]
    at = bisect_left(_SPEEDS, True, key=lambda spd: _seconds(evolve(foe, spd=spd)) <= wanted)
    return evolve(foe, spd=_SPEEDS[min(at, len(_SPEEDS) - 1)])


def _seconds(runner: Runner) -> Fraction:
    alone = Scenario(runners=(runner,), track=_TEST_TRACK, light=Light.NIGHT)
    return TrialRunner(Lineup(Track(alone)), 0).run(0).actions * action_seconds(runner, Pace.BTS)
