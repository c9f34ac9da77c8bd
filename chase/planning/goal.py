"""The odds that the tuner or the generator aims at, and how far some odds are from them."""

from math import log

from attrs import frozen

from chase.odds.results import Escape

NEAR = 0.05
"""A chance this close to the wanted one counts as reaching it."""
EACH_NEAR = 0.15
"""In a party, each runner's own chance must also be this close."""


@frozen
class Goal:
    """A wanted chance of escape: for each quarry, for one `quarry`, or for `everyone` at once."""

    wanted: float
    quarry: int | None = None
    everyone: bool = False

    def chance(self, escape: Escape) -> float:
        """The figure that should equal `wanted`. For each of a party, it is their average."""
        if self.quarry is not None:
            return escape.fates[self.quarry].escaped
        return escape.all_escape if self.everyone else escape.mean

    def miss(self, escape: Escape) -> float:
        """How far off the odds are. A runner `EACH_NEAR` out counts as a miss of `NEAR`."""
        off = abs(self.chance(escape) - self.wanted)
        if self.quarry is None and not self.everyone:
            furthest = max(abs(fate.escaped - self.wanted) for fate in escape.fates.values())
            off = max(off, furthest * NEAR / EACH_NEAR)
        return round(off, 6)

    def is_met(self, escape: Escape) -> bool:
        """Whether the odds are near enough, once they are rounded as they are shown."""
        if abs(round(self.chance(escape), 2) - self.wanted) > NEAR + 1e-9:
            return False
        own = (round(fate.escaped, 2) for fate in escape.fates.values())
        alone = self.quarry is not None or self.everyone
        return alone or all(abs(chance - self.wanted) <= EACH_NEAR + 1e-9 for chance in own)


def log_odds(chance: float) -> float:
    """A scale on which a chance moves about evenly with a head start. The ends are cut off."""
    chance = min(max(chance, 0.03), 0.97)
    return log(chance / (1 - chance))
