"""A character sheet, with Palladium statistics, AD&D statistics or both."""

from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction

from attrs import field, frozen

AVERAGE = 10
"""The score assumed for an attribute that a sheet leaves out."""
USUAL_MOVE = Fraction(12)
GP_A_POUND = 10
"""AD&D weighs loads in gold pieces."""


class Vision(StrEnum):
    NORMAL = "normal"
    FLASHLIGHT = "flashlight"
    NIGHT_VISION = "night-vision"
    BLIND = "blind"


class Race(StrEnum):
    HUMAN = "human"
    DWARF = "dwarf"
    ELF = "elf"
    GNOME = "gnome"
    HALF_ELF = "half-elf"
    HALFLING = "halfling"
    HALF_ORC = "half-orc"


class Class(StrEnum):
    ASSASSIN = "assassin"
    BARBARIAN = "barbarian"
    BARD = "bard"
    CAVALIER = "cavalier"
    CLERIC = "cleric"
    DRUID = "druid"
    FIGHTER = "fighter"
    ILLUSIONIST = "illusionist"
    MAGIC_USER = "magic-user"
    MONK = "monk"
    PALADIN = "paladin"
    RANGER = "ranger"
    THIEF = "thief"


@frozen
class Strength:
    """An AD&D strength: 15, or 18/76, where 18/00 has a `percentile` of 100."""

    score: int
    percentile: int = 0

    def __str__(self) -> str:
        return f"{self.score}/{self.percentile % 100:02}" if self.percentile else str(self.score)


@frozen(kw_only=True)
class Sheet:
    """A character's statistics, in feet and pounds. None means that the sheet does not say."""

    ps: int | None = None
    pp: int | None = None
    spd: int | None = None
    strength: Strength | None = None
    dex: int | None = None
    move: Fraction | None = None
    fly: int | None = None
    """Spd in the air."""
    level: int = 1
    actions: int = 4
    perception: int = 0
    pressure: int = 0
    """A percentage penalty to rolls, for fear, wounds or fatigue."""
    bonus: int = 0
    """Added to percentage rolls by an effect under way. No file sets it."""
    vision: Vision = Vision.NORMAL
    skills: Mapping[str, int] = field(factory=dict, hash=False)
    cross_country: bool = False
    supernatural: bool = False
    leap: Fraction | None = None
    leap_across: Fraction | None = None
    climb: Fraction | None = None
    swim: Fraction | None = None
    race: Race = Race.HUMAN
    classes: tuple[Class, ...] = ()
    jump_number: Fraction | None = None
    adjust45: int = 0
    adjust93: Fraction = Fraction(0)
    load: Fraction | None = None
    held: Fraction = Fraction(0)
    hands: int = 0
    """How many hands are full."""
    missing_hands: int = 0
    weight: Fraction | None = None
    tow: Fraction = Fraction(0)
    """The floating weight that the character pulls when swimming."""
    dodge: int = 0
    """The percentage chance to dodge a pursuer's grab."""
    dodge_bonus: int | None = None
    """A d20 bonus, in place of the percentage."""
    strike: int = 0
    hp: int | None = None
    pe: int | None = None
    horror_factor: int | None = None
    horror_save: int = 0
    other: Mapping[str, str] = field(factory=dict, hash=False)
    """Whatever else the sheet gives, such as I.Q. or S.D.C., which no rule uses."""
    interpretations: Mapping[str, str] = field(factory=dict, eq=False)
    """By attribute, a sentence on how a value such as "2D6+20" was read."""

    @property
    def is_adnd(self) -> bool:
        """Whether it is an AD&D sheet, and not a Palladium one."""
        own = self.strength or self.dex or self.move or self.classes or self.race is not Race.HUMAN
        return self.spd is None and bool(own)

    @property
    def physical_strength(self) -> int:
        """P.S., or STR if the sheet has only that."""
        return self.ps or (self.strength.score if self.strength else AVERAGE)

    @property
    def physical_prowess(self) -> int:
        """P.P., or DEX if the sheet has only that."""
        return self.pp or self.dex or AVERAGE

    @property
    def adnd_strength(self) -> int:
        """STR, with exceptional strength as plain 18."""
        return self.strength.score if self.strength else self.physical_strength

    @property
    def dexterity(self) -> int:
        return self.dex or self.physical_prowess

    @property
    def movement(self) -> Fraction:
        """The AD&D movement rate, in inches."""
        return USUAL_MOVE if self.move is None else self.move

    @property
    def speed(self) -> Fraction:
        """Spd, or the AD&D movement rate if the sheet has only that."""
        return self.movement if self.spd is None else Fraction(self.spd)
