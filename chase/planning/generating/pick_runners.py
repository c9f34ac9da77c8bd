"""Choosing the runners, light and weather of a generated chase."""

from attrs import evolve

from chase.planning.generating.seeded_random import SeededRandom
from chase.planning.generating.themes import Theme
from chase.scenario import limits
from chase.scenario.characters import cast
from chase.scenario.keys import OF_ONE_CHASE, ONLY_FOR
from chase.scenario.model import Runner, Scenario, Side, Style, fold
from chase.scenario.writing import default_of


def setting(
    theme: Theme, random: SeededRandom, quarry: Runner | None, pursuer: Runner | None
) -> Scenario:
    """A scenario with its runners, light and weather, and no track yet."""
    light, weather = random.pick(theme.light), random.pick(theme.weather)
    quarry = recast(Side.QUARRY, quarry or _drawn(theme.quarry, Side.QUARRY, random))
    pursuer = recast(Side.PURSUER, pursuer or _drawn(theme.pursuers, Side.PURSUER, random))
    if fold(quarry.name) == fold(pursuer.name):
        pursuer = evolve(pursuer, name=f"{pursuer.name[: limits.NAME_LETTERS - 10]}’s double")
    runners = quarry, pursuer
    return Scenario(runners=runners, track=(), jumps=theme.jumps, light=light, weather=weather)


def _drawn(names: tuple[str, ...], side: Side, random: SeededRandom) -> Runner:
    """A random cast member, set to the `sensible` style that the odds are tuned for."""
    everyone = cast()
    anyone = [name for name, runner in everyone.items() if runner.side is side]
    return evolve(everyone[random.pick(names or anyone)], style=Style.SENSIBLE)


def recast(side: Side, runner: Runner) -> Runner:
    """The runner on this side, without the keys that belong to the other side or another chase."""
    dropped = (*OF_ONE_CHASE, *ONLY_FOR[side.other])
    return evolve(runner, side=side, **{key: default_of(Runner, key) for key in dropped})
