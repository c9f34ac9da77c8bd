"""An action as a small tree of checks. Play walks it with dice; the odds sum over it."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from rules.check import Check, Dice

Leaf = TypeVar("Leaf")
Other = TypeVar("Other")


class Roll(NamedTuple, Generic[Leaf]):
    """One roll in a tree. A face up to `cuts[i]` leads to `arms[i]`; the last arm has the rest."""

    check: Check
    cuts: tuple[int, ...]
    arms: "tuple[Roll[Leaf] | Leaf, ...]"
    roller: int | None = None
    """Who rolls, if not the runner whose action it is."""

    def arm(self, face: int) -> "Roll[Leaf] | Leaf":
        return self.arms[bisect_left(self.cuts, face)]

    def chances(self) -> tuple[float, ...]:
        dice = self.check.dice
        return _chances(dice.count, dice.sides, self.cuts)


@lru_cache(4096)
def _chances(count: int, sides: int, cuts: tuple[int, ...]) -> tuple[float, ...]:
    throws: int = sides**count
    ways = (0, *map(Dice(count, sides).ways_up_to, cuts), throws)
    return tuple((high - low) / throws for low, high in pairwise(ways))


Tree: TypeAlias = Roll[Leaf] | Leaf


def branch(
    check: Check, passed: Tree[Leaf], failed: Tree[Leaf], roller: int | None = None
) -> Tree[Leaf]:
    """A roll with one arm for a pass and one for a failure, or no roll if it cannot matter."""
    low, high = (failed, passed) if check.high else (passed, failed)
    if (cut := check.cut) < 1 or passed == failed:
        return high
    if cut >= check.dice.sides:
        return low
    return Roll(check, (cut,), (low, high), roller)


def leaves(tree: Tree[Leaf], chance: float = 1.0) -> list[tuple[float, Leaf]]:
    """Every way that a tree of rolls can end, with its chance."""
    if not isinstance(tree, Roll):
        return [(chance, tree)]
    found: list[tuple[float, Leaf]] = []
    for share, arm in zip(tree.chances(), tree.arms, strict=True):
        if isinstance(arm, Roll):
            found += leaves(arm, chance * share)
        else:
            found.append((chance * share, arm))
    return found


def rolls_in(tree: Tree[Leaf]) -> Iterator[Roll[Leaf]]:
    if isinstance(tree, Roll):
        yield tree
        for arm in tree.arms:
            yield from rolls_in(arm)  # type: ignore[misc]


def mapped(tree: Tree[Leaf], change: Callable[[Leaf], Other]) -> Tree[Other]:
    """A copy of a tree of rolls, with `change` applied to each leaf."""
    if not isinstance(tree, Roll):
        return change(tree)
    arms = tuple(mapped(arm, change) for arm in tree.arms)  # type: ignore[arg-type]
    return Roll(tree.check, tree.cuts, arms, tree.roller)
