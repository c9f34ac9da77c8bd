"""How far and how high a runner can jump with no chance of failing, in any jump system."""

from bisect import bisect_left
from fractions import Fraction
from functools import lru_cache

from attrs import evolve

from rules.jump import Jump, JumpSystem, Reach
from rules.sheet import Sheet

_STEP = Fraction(1, 40)
_MOST_STEPS = 2**16


def sure_reach(system: JumpSystem, sheet: Sheet, like: Jump) -> Reach:
    """The reach on level ground, with the run-up and surfaces of `like`."""
    return Reach(sure_across(system, sheet, like), _furthest(system, sheet, like, "wall"))


def sure_across(system: JumpSystem, sheet: Sheet, like: Jump) -> Fraction:
    """The widest sure jump, with the run-up and surfaces of `like`."""
    return _furthest(system, sheet, like, "width")


def resized(jump: Jump, measure: str, feet: Fraction) -> Jump:
    """The same jump with its width, rise, drop or wall changed."""
    return evolve(jump, **{measure: feet})  # type: ignore[arg-type]


def _furthest(system: JumpSystem, sheet: Sheet, like: Jump, measure: str) -> Fraction:
    """The largest size of `measure` at which a jump like this one is sure."""
    level = evolve(like, width=0, rise=0, drop=0, wall=0, in_the_open=True)
    return _search(system, sheet, level, measure)


@lru_cache(maxsize=64)
def _search(system: JumpSystem, sheet: Sheet, level: Jump, measure: str) -> Fraction:
    """A binary search. It is cached, since the calculator asks again at every key."""

    def unsure(steps: int) -> bool:
        return system.attempt(sheet, resized(level, measure, steps * _STEP)).chance < 1

    return bisect_left(range(1, _MOST_STEPS), True, key=unsure) * _STEP
