"""An action as a small tree of checks. Play walks it with dice; the odds sum over it."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from chase.engine.state import Dropped, RunnerState, Status
from chase.scenario.model import Act, Outcome
from rules.check import Check, Dice

Leaf = TypeVar("Leaf")
Other = TypeVar("Other")


class Roll(NamedTuple, Generic[Leaf]):
    """A face up to `cuts[i]` leads to `arms[i]`; the last arm takes the rest."""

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


class Result(NamedTuple):
    """How an action ends for the runner: `path` is every node from where it began."""

    state: RunnerState
    path: tuple[int, ...]
    outcome: Outcome = Outcome.DONE
    mark: int | None = None


class Choice(NamedTuple):
    act: Act
    tree: Tree[Result]
    path: tuple[int, ...]
    """The nodes passed if all goes well."""
    node: int
    """The piece that the action is about."""
    distance: int = 0
    routes: tuple[int, ...] = ()
    drops: Dropped = Dropped.NOTHING
    """Gear let go of first, at no cost."""

    @property
    def key(self) -> tuple[Act, int, tuple[int, ...], Dropped]:
        """What tells this choice from the others on offer."""
        return self.act, self.node, self.routes, self.drops

    @property
    def entered(self) -> tuple[int, ...]:
        """The nodes of the path that it covers any length of."""
        ends = (leaf.state for _, leaf in leaves(self.tree) if leaf.path == self.path)
        return self.path if any(state.offset for state in ends) else self.path[:-1]

    @property
    def is_free(self) -> bool:
        return self.act in (Act.DROP_HELD, Act.DROP_LOAD)


def staying(
    act: Act, state: RunnerState, mark: int | None = None, node: int | None = None
) -> Choice:
    """A choice that needs no roll and goes nowhere, and leaves the runner as `state`."""
    path = (state.node,)
    return Choice(act, Result(state, path, mark=mark), path, state.node if node is None else node)


def branch(
    check: Check, passed: Tree[Leaf], failed: Tree[Leaf], roller: int | None = None
) -> Tree[Leaf]:
    """A pass or a fail; a roll that could never change anything is not made."""
    low, high = (failed, passed) if check.high else (passed, failed)
    if (cut := check.cut) < 1 or passed == failed:
        return high
    if cut >= check.dice.sides:
        return low
    return Roll(check, (cut,), (low, high), roller)


def hurt(result: Result, *damage: Check) -> Tree[Result]:
    """The result after each roll of damage. It is rolled even for a runner with no hit points."""
    if not damage or (state := result.state).status is Status.OUT:
        return result
    check, *more = damage
    if state.hp is None:
        return Roll(check, (), (hurt(result, *more),))
    faces = check.dice.faces
    survived = tuple(face for face in faces if face + check.dice.plus < state.hp)
    left = [state._replace(hp=state.hp - face - check.dice.plus) for face in survived]
    if len(survived) < len(faces):
        left.append(state._replace(hp=0, status=Status.OUT))
    arms = tuple(hurt(result._replace(state=after), *more) for after in left)
    return Roll(check, survived[: len(arms) - 1], arms)


def leaves(tree: Tree[Leaf], chance: float = 1.0) -> list[tuple[float, Leaf]]:
    """Every way that it can end, with its chance."""
    if not isinstance(tree, Roll):
        return [(chance, tree)]
    found: list[tuple[float, Leaf]] = []
    for share, arm in zip(tree.chances(), tree.arms, strict=True):
        found += leaves(arm, chance * share)
    return found


def rolls_in(tree: Tree[Leaf]) -> Iterator[Roll[Leaf]]:
    if isinstance(tree, Roll):
        yield tree
        for arm in tree.arms:
            yield from rolls_in(arm)  # type: ignore[misc]


def mapped(tree: Tree[Leaf], change: Callable[[Leaf], Other]) -> Tree[Other]:
    """The same rolls, with each leaf changed."""
    if not isinstance(tree, Roll):
        return change(tree)
    arms = tuple(mapped(arm, change) for arm in tree.arms)  # type: ignore[arg-type]
    return Roll(tree.check, tree.cuts, arms, tree.roller)
