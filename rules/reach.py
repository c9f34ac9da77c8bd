"""How far and high a runner is sure to go, found by asking the jump system itself."""

from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction

from attrs import evolve

from rules.jump import Jump, JumpSystem, Reach
from rules.sheet import Sheet

_STEP = Fraction(1, 40)
_MOST_STEPS = 2**16


def sure_reach(system: JumpSystem, sheet: Sheet, like: Jump) -> Reach:
    """The reach on level ground, with the run-up and surfaces of `like`."""
    level = evolve(like, width=0, rise=0, drop=0, wall=0)

    def furthest(jump_of: Callable[[Fraction], Jump]) -> Fraction:
        def unsure(steps: int) -> bool:
            return system.attempt(sheet, jump_of(steps * _STEP)).chance < 1

        return bisect_left(range(1, _MOST_STEPS), True, key=unsure) * _STEP

    return Reach(
        across=furthest(lambda feet: evolve(level, width=feet)),
        up=furthest(lambda feet: evolve(level, wall=feet)),
    )
