"""The gap between a pursuer and a quarry, and what depends on it.

A `Link` holds all that depends on the pieces that the two are on. The functions add how far
along those pieces they are, and take arrays as well as numbers.
"""

from typing import NamedTuple

UNREACHABLE = 4
"""The tier of a quarry that the pursuer cannot get to."""


class Link(NamedTuple):
    """The gap between a pursuer and a quarry, as if each were at the start of its piece."""

    gap: int
    """Below 0 if the pursuer is ahead."""
    rank: int
    """A pursuer goes for the lowest. Quarry on the track come first, and then its target."""
    winning_gap: int
    """The gap at which the quarry has outrun this pursuer."""
    other_route: bool = False
    """Neither lies on the other's way, so the gap is measured to where their ways join."""


def gap(link: Link, pursuer_offset: int, quarry_offset: int) -> int:
    return link.gap + (quarry_offset - pursuer_offset)


def priority(link: Link, pursuer_offset: int, quarry_offset: int) -> int:
    """A pursuer goes for the quarry for which this is lowest."""
    return link.rank + abs(gap(link, pursuer_offset, quarry_offset))


def has_outrun(link: Link, pursuer_offset: int, quarry_offset: int) -> bool:
    return gap(link, pursuer_offset, quarry_offset) >= link.winning_gap
