"""What figures are built of: thick lines in feet, with x forward, y up and the hips at 0."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise
from math import cos, radians, sin
from typing import NamedTuple

from chase.tui.scene.poses import Limb, Pose


class Part(IntEnum):
    """Which of a figure's colours a line has. In one cell, the later one wins a tie."""

    FAR = 0
    LEGS = 1
    COAT = 2
    SKIN = 3
    TRIM = 4
    EYE = 5


class Bone(NamedTuple):
    start: complex
    end: complex
    radius: float
    part: Part


def along(degrees: float, length: float) -> complex:
    """A step at an angle forward of straight down."""
    return complex(sin(radians(degrees)), -cos(radians(degrees))) * length


def dot(at: complex, radius: float, part: Part) -> Bone:
    return Bone(at, at, radius, part)


def line(part: Part, radius: float, *points: complex) -> Iterator[Bone]:
    return (Bone(start, end, radius, part) for start, end in pairwise(points))


def fan(part: Part, root: complex, *edge: complex) -> Iterator[Bone]:
    """A filled shape, such as a cloak or a wing, from `root` out to the points on its edge."""
    for one, other in pairwise(edge):
        ribs = 1 + round(abs(other - one) / 0.3)
        for rib in range(ribs + 1):
            yield Bone(root, one + (other - one) * rib / ribs, 0.14, part)


def limb(root: complex, angles: Limb, length: float, radius: float, part: Part) -> list[Bone]:
    joint = root + along(angles[0], length)
    end = joint + along(angles[1], length)
    return [Bone(root, joint, radius, part), Bone(joint, end, radius * 0.8, part)]


def wings(pose: Pose, shoulder: complex = 1.7 + 0.5j) -> Iterator[Bone]:
    """A fan of ribs, the longest in front, for a figure that has wings only while it flies."""
    for rib in range(4) if pose.wings is not None else ():
        tip = along((pose.wings or 0) - 25 + rib * 14, 3.8 - rib * 0.45)
        yield Bone(shoulder, shoulder + tip, 0.2, Part.FAR if rib else Part.COAT)
