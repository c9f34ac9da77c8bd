"""The interface of a jump system: the jump to make, and the rolls and damage that result."""

from collections.abc import Hashable
from enum import StrEnum
from fractions import Fraction
from math import prod
from typing import Protocol

from attrs import frozen

from rules.check import Check, Term, falling_dice
from rules.conditions import Conditions, Terrain, Weather
from rules.figures import Number
from rules.sheet import Sheet


class Surface(StrEnum):
    """What a jumper takes off from or lands on."""

    FIRM = "firm"
    SOFT = "soft"
    WATER = "water"
    CONCEALED = "concealed"
    SLIPPERY = "slippery"
    UNEVEN = "uneven"
    UNSTABLE = "unstable"
    VERY_CONCEALED = "very-concealed"
    VERY_SLIPPERY = "very-slippery"
    VERY_UNEVEN = "very-uneven"
    VERY_UNSTABLE = "very-unstable"


class WallAt(StrEnum):
    """Where a wall stands in the gap that is being jumped."""

    START = "start"
    MIDDLE = "middle"
    END = "end"


def surface_of(conditions: Conditions) -> tuple[Surface, ...]:
    """The surfaces for some ground: slippery if it is wet, and uneven if it is not clear."""
    wet = (Surface.SLIPPERY,) if conditions.weather is not Weather.DRY else ()
    return wet + ((Surface.UNEVEN,) if conditions.terrain is not Terrain.CLEAR else ())


@frozen(kw_only=True)
class Jump:
    """An obstacle in feet, measured from the take-off.

    A fence is a `wall` with no width, a ledge a `rise` with none. No `runup` means an ample one.
    """

    width: Number = 0
    rise: Number = 0
    drop: Number = 0
    wall: Number = 0
    wall_at: WallAt = WallAt.MIDDLE
    runup: Number | None = None
    takeoff: tuple[Surface, ...] = ()
    landing: tuple[Surface, ...] = ()
    weather: Weather = Weather.DRY
    modifier: int = 0
    backward: bool = False
    competition: bool = False
    chosen_drop: bool = False
    """The jumper means to get down, so falling short counts as a drop and not a fall."""
    in_the_open: bool = False
    """It is straight up into the air, with no wall to cross and no edge to catch."""

    @property
    def height(self) -> Number:
        """The highest thing to clear."""
        return max(self.rise, self.wall)


@frozen
class Descent:
    """The harm in coming down: `dice` d6 of damage, which passing `check` avoids."""

    dice: int = 0
    check: Check | None = None

    @property
    def chance(self) -> Fraction:
        """The chance of landing upright and unhurt."""
        return self.check.chance if self.check else Fraction(not self.dice)

    @property
    def harmless(self) -> bool:
        return self.chance == 1


@frozen(kw_only=True)
class Attempt:
    """What it takes for one runner to make one jump. Every check must pass, in order."""

    manner: str
    """The kind of jump, such as "running leap"."""
    summary: str
    """A sentence on how the result was reached."""
    checks: tuple[Check, ...] = ()
    impossible: bool = False
    terms: tuple[Term, ...] = ()
    """The sum that gives `jump_number`."""
    recovery: int = 0
    """Seconds lost after trying."""
    pull_up: bool = False
    """The jump only catches the edge, and pulling up takes one more action."""
    shortfalls: tuple[tuple[int, Number], ...] = ()
    """How far a failed jump goes, as (highest d100 face, feet). Empty if the rules do not say."""
    jump_number: Number | None = None

    @property
    def chance(self) -> Fraction:
        if self.impossible:
            return Fraction(0)
        return prod((check.chance for check in self.checks), start=Fraction(1))

    @property
    def estimated(self) -> bool:
        return any(term.estimated for term in self.terms)


@frozen
class Reach:
    """How far and how high a runner is sure to go."""

    across: Number
    up: Number


class JumpSystem(Hashable, Protocol):
    """One published set of jumping rules."""

    @property
    def title(self) -> str: ...

    @property
    def charges(self) -> bool:
        """Whether a jump that lands on a foe counts as a charge."""

    def attempt(self, sheet: Sheet, jump: Jump) -> Attempt:
        """What it takes for this character to clear the jump's width and height."""

    def descent(self, sheet: Sheet, feet: Number, landing: tuple[Surface, ...]) -> Descent:
        """The harm in dropping `feet` on purpose, onto anything but deep water."""


def descend(
    system: JumpSystem, sheet: Sheet, feet: Number, landing: tuple[Surface, ...]
) -> Descent:
    """The harm in dropping `feet` on purpose. Deep water makes any drop safe."""
    if feet <= 0 or Surface.WATER in landing:
        return Descent()
    return system.descent(sheet, feet, landing)


def fall_short(
    system: JumpSystem, sheet: Sheet, jump: Jump, depth: Number, *, flooded: bool
) -> Descent:
    """The harm in missing a gap `depth` feet deep: a fall, unless the jump was to get down."""
    if flooded:
        return Descent()
    return descend(system, sheet, depth, ()) if jump.chosen_drop else Descent(falling_dice(depth))
