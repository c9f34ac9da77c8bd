"""Seeded dice. A roll depends only on the seed and its number, so undo does not re-roll."""

from hashlib import sha256
from secrets import randbelow

from rules.check import Dice


def fresh_seed() -> int:
    return randbelow(1_000_000)


def thrown(dice: Dice, seed: int, number: int) -> int:
    """What the dice show, before any bonus."""
    digests = (sha256(f"{seed}/{number}/{die}".encode()).digest() for die in range(dice.count))
    return sum(int.from_bytes(digest) % dice.sides + 1 for digest in digests)
