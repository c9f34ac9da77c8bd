"""Setting one runner's Spd so that a chase against the other is close from start to end."""

from bisect import bisect_left
from fractions import Fraction

from attrs import evolve

from chase.engine.field import Field
from chase.engine.track import Track
from chase.planning.generating.rehearsal import Rehearser
from chase.scenario.model import Ground, Runner, Scenario, Side
from rules.conditions import Light, Terrain, Weather
from rules.pace import Pace, action_seconds

_PURSUERS_TIME = Fraction(4, 5)
"""As a share of the quarry's: a pursuer has to gain, but not so fast that it must start late."""
_SPEEDS = range(4, 81)
_PROVING_GROUND = (
    Ground(length=Fraction(300)),
    Ground(length=Fraction(240), terrain=Terrain.OBSTRUCTED),
    Ground(length=Fraction(180), weather=Weather.LIGHT_RAIN),
    Ground(length=Fraction(60), terrain=Terrain.DENSE),
)


def matched(foe: Runner, fixed: Runner) -> Runner:
    """`foe`, with the Spd that makes it a match for `fixed`."""
    share = _PURSUERS_TIME if foe.side is Side.PURSUER else 1 / _PURSUERS_TIME
    wanted = _seconds(fixed) * share
    at = bisect_left(_SPEEDS, True, key=lambda spd: _seconds(evolve(foe, spd=spd)) <= wanted)
    return evolve(foe, spd=_SPEEDS[min(at, len(_SPEEDS) - 1)])


def _seconds(runner: Runner) -> Fraction:
    alone = Scenario(runners=(runner,), track=_PROVING_GROUND, light=Light.NIGHT)
    return Rehearser(Field(Track(alone)), 0).run(0).actions * action_seconds(runner, Pace.BTS)
