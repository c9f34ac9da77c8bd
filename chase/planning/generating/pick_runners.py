"""Choosing the runners, light and weather of a generated chase."""

from collections.abc import Callable, Iterator, Sequence

from attrs import evolve

from chase.planning.generating.seeded_random import SeededRandom
from chase.planning.generating.themes import Theme
from chase.scenario import limits
from chase.scenario.characters import cast
from chase.scenario.keys import OF_ONE_CHASE, ONLY_FOR
from chase.scenario.model import Runner, Scenario, Side, Style, copies, fold
from chase.scenario.quantities import ValidationError
from chase.scenario.writing import default_of


def setting(
    theme: Theme, random: SeededRandom, quarry: Runner | None, pursuer: Runner | None
) -> Scenario:
    """A scenario with its runners, light and weather, and no track yet."""
    light, weather = random.pick(theme.light), random.pick(theme.weather)
    quarry = recast(Side.QUARRY, quarry or _drawn(theme.quarry, Side.QUARRY, random))
    pursuer = recast(Side.PURSUER, pursuer or _drawn(theme.pursuers, Side.PURSUER, random))
    if fold(quarry.name) == fold(pursuer.name):
        pursuer = evolve(pursuer, name=_double(pursuer.name))
    runners = quarry, pursuer
    return Scenario(runners=runners, track=(), jumps=theme.jumps, light=light, weather=weather)


def party_setting(
    theme: Theme,
    random: SeededRandom,
    quarry: Sequence[Runner],
    pursuers: Sequence[Runner],
    enough: Callable[[int], int],
) -> Scenario:
    """The same for any number of runners. One that is given several times gets a `count`.

    If no pursuers are given, `enough` says how many to draw for so many quarry.
    """
    light, weather = random.pick(theme.light), random.pick(theme.weather)
    quarry = quarry or [_drawn(theme.quarry, Side.QUARRY, random)]
    count = enough(sum(runner.count for runner in quarry))
    pursuers = pursuers or [evolve(_drawn(theme.pursuers, Side.PURSUER, random), count=count)]
    written = [*_counted(Side.QUARRY, quarry), *_counted(Side.PURSUER, pursuers)]
    if (total := sum(runner.count for runner in written)) > limits.RUNNERS:
        raise ValidationError(f"that is {total} runners: a chase holds up to {limits.RUNNERS}")
    return Scenario(
        runners=tuple(_told_apart(written)),
        track=(),
        jumps=theme.jumps,
        light=light,
        weather=weather,
    )


def _counted(side: Side, runners: Sequence[Runner]) -> list[Runner]:
    alike = [recast(side, runner) for runner in runners for _ in range(runner.count)]
    firsts = (runner for n, runner in enumerate(alike) if runner not in alike[:n])
    return [evolve(runner, count=alike.count(runner)) for runner in firsts]


def _told_apart(written: Sequence[Runner]) -> Iterator[Runner]:
    """Every copy of these runners. One whose name is taken becomes the other's double."""
    taken: set[str] = set()
    for runner in written:
        names = (runner.name, *(_double(runner.name, n) for n in range(len(written))))
        for renamed in (evolve(runner, name=name) for name in names):
            used = {fold(it.name) for it in (renamed, *copies(renamed))}
            if taken.isdisjoint(used):
                break
        taken |= used
        yield from copies(renamed)


def _double(name: str, number: int = 0) -> str:
    ending = "’s double" + (f" ({number + 1})" if number else "")
    return name[: limits.NAME_LETTERS - len(ending) - 3] + ending


def _drawn(names: tuple[str, ...], side: Side, random: SeededRandom) -> Runner:
    """A random cast member, set to the `sensible` style that the odds are tuned for."""
    everyone = cast()
    anyone = [name for name, runner in everyone.items() if runner.side is side]
    return evolve(everyone[random.pick(names or anyone)], style=Style.SENSIBLE)


def recast(side: Side, runner: Runner) -> Runner:
    """The runner on this side, without the keys that belong to the other side or another chase."""
    dropped = (*OF_ONE_CHASE, *ONLY_FOR[side.other])
    return evolve(runner, side=side, **{key: default_of(Runner, key) for key in dropped})
