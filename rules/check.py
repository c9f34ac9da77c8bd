"""Dice, and the rolls that the rules call for, with the reason for each modifier."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import accumulate

from attrs import frozen

from rules.figures import Number, figure, signed


@frozen
class Term:
    """One number in a sum, with its reason, such as −10 for light rain."""

    value: Number
    reason: str
    times: bool = False
    """It multiplies the sum so far, instead of adding to it."""
    estimated: bool = False
    """The number is a guess, since the published table is lost."""

    def words(self, first: bool = False) -> str:
        """The term as it is printed. The `first` of a sum has no plus sign."""
        if self.times:
            number = f"×{figure(self.value)}"
        else:
            number = figure(self.value) if first else signed(self.value)
        return f"{number} {self.reason}{' (estimated)' if self.estimated else ''}"


def total(terms: Iterable[Term]) -> Number:
    """The result of adding or multiplying the terms, from first to last."""
    result: Number = 0
    for term in terms:
        result = result * term.value if term.times else result + term.value
    return result


def effective(*terms: Term) -> tuple[Term, ...]:
    """The terms without those that change nothing: +0 and ×1."""
    return tuple(term for term in terms if term.value != (1 if term.times else 0))


def working(terms: Iterable[Term]) -> str:
    """The sum as one line, such as `44 base, ×2 clear ground, −10 light rain`."""
    return ", ".join(term.words(first=not place) for place, term in enumerate(terms))


@frozen
class Dice:
    """A throw such as 2d6+1."""

    count: int
    sides: int
    plus: int = 0

    def __str__(self) -> str:
        count = "" if self.count == 1 and self.sides in (20, 100) else self.count
        return f"{count}d{self.sides}{signed(self.plus) if self.plus else ''}"

    @property
    def faces(self) -> range:
        """Every sum that the dice can show, before `plus`."""
        return range(self.count, self.count * self.sides + 1)

    def ways_up_to(self, face: int) -> int:
        """How many of the `sides ** count` throws show `face` or less."""
        ways = _ways_up_to(self.count, self.sides)
        return ways[max(0, min(face, len(ways) - 1))]


@cache
def _ways_up_to(count: int, sides: int) -> tuple[int, ...]:
    ways = [1]
    for _ in range(count):
        ways = [sum(ways[max(0, face - sides) : face]) for face in range(len(ways) + sides)]
    return tuple(accumulate(ways))


D100 = Dice(1, 100)


@frozen
class Check:
    """One roll that the rules call for, and what it takes to pass."""

    name: str
    dice: Dice
    target: int | None
    """The number to beat. None for a roll that cannot fail, such as damage."""
    terms: tuple[Term, ...] = ()
    """The sum that gives the target."""
    high: bool = False
    """It passes at or over the target, as a d20 does. Otherwise it passes at or under."""
    bonus_terms: tuple[Term, ...] = ()
    """The sum that gives the bonus in `dice.plus`."""
    about: str = ""
    """A word or two that tells it from other rolls of the same name, such as "across"."""

    def passes(self, face: int) -> bool:
        if self.target is None:
            return True
        return face + self.dice.plus >= self.target if self.high else face <= self.target

    @property
    def cut(self) -> int:
        """The face at which the result changes: faces up to it give one, and higher the other."""
        assert self.target is not None
        return self.target - self.dice.plus - 1 if self.high else self.target

    @property
    def chance(self) -> Fraction:
        """The chance of passing."""
        low = Fraction(self.dice.ways_up_to(self.cut), self.dice.sides**self.dice.count)
        return 1 - low if self.high else low


def percentile(
    name: str, terms: tuple[Term, ...], limits: tuple[int, int], about: str = ""
) -> Check:
    """A d100 against the sum of `terms`, rounded down and kept within `limits`."""
    target = max(limits[0], min(limits[1], total(terms) // 1))
    return Check(name, D100, target, terms, about=about)


def damage(dice: Dice, cause: str) -> Check:
    return Check("damage", dice, None, about=cause)


def falling_dice(feet: Number) -> int:
    """How many d6 a fall does: one for each full 10 ft, twenty at most."""
    return max(0, min(20, feet // 10))
