"""Who runs, and in what light and weather."""

from attrs import evolve

from chase.planning.generating.seeded_random import SeededRandom
from chase.planning.generating.themes import Theme
from chase.scenario import limits
from chase.scenario.characters import cast
from chase.scenario.keys import ONLY_FOR
from chase.scenario.model import Runner, Scenario, Side, Style, fold
from chase.scenario.writing import default_of

_OF_ANOTHER_CHASE = ("start", "delay", "orders", "target", "hidden")


def setting(
    theme: Theme, lots: SeededRandom, quarry: Runner | None, pursuer: Runner | None
) -> Scenario:
    """A chase with no track yet."""
    light, weather = lots.pick(theme.light), lots.pick(theme.weather)
    quarry = recast(Side.QUARRY, quarry or _drawn(theme.quarry, Side.QUARRY, lots))
    pursuer = recast(Side.PURSUER, pursuer or _drawn(theme.pursuers, Side.PURSUER, lots))
    if fold(quarry.name) == fold(pursuer.name):
        pursuer = evolve(pursuer, name=f"{pursuer.name[: limits.NAME_LETTERS - 10]}’s double")
    runners = quarry, pursuer
    return Scenario(runners=runners, track=(), jumps=theme.jumps, light=light, weather=weather)


def _drawn(names: tuple[str, ...], side: Side, lots: SeededRandom) -> Runner:
    """It plays sensibly, so that the file has the odds that were asked for."""
    everyone = cast()
    anyone = [name for name, runner in everyone.items() if runner.side is side]
    return evolve(everyone[lots.pick(names or anyone)], style=Style.SENSIBLE)


def recast(side: Side, runner: Runner) -> Runner:
    """Any sheet on either side, without what belongs to the other side or to another chase."""
    dropped = (*_OF_ANOTHER_CHASE, *ONLY_FOR[side.other])
    return evolve(runner, side=side, **{key: default_of(Runner, key) for key in dropped})
