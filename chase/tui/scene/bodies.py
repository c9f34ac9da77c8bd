"""Each kind of figure in a pose, as thick lines in feet: x forward, y up, the hips at 0."""

from collections.abc import Iterator
from enum import IntEnum
from math import cos, radians, sin
from typing import NamedTuple

from chase.scenario.model import Figure
from chase.tui.scene.poses import Limb, Pose


class Part(IntEnum):
    """Which of a figure's colours a line has. In one cell, the later one wins a tie."""

    FAR = 0
    LEGS = 1
    COAT = 2
    SKIN = 3
    EYE = 4


class Bone(NamedTuple):
    start: complex
    end: complex
    radius: float
    part: Part


def bones(figure: Figure, pose: Pose, armed: bool) -> list[Bone]:
    if figure is Figure.PERSON:
        return list(_person(pose, armed))
    if figure is Figure.CREATURE:
        return [*_creature(pose), *_wings(pose)]
    return [*_four_legged(pose, heavy=figure is Figure.BEAST), *_wings(pose)]


def _wings(pose: Pose) -> Iterator[Bone]:
    """A fan of ribs from the shoulders, the longest in front."""
    for rib in range(4) if pose.wings is not None else ():
        tip = _along((pose.wings or 0) - 25 + rib * 14, 3.8 - rib * 0.45)
        yield Bone(1.7 + 0.5j, 1.7 + 0.5j + tip, 0.2, Part.FAR if rib else Part.COAT)


def _along(degrees: float, length: float) -> complex:
    return complex(sin(radians(degrees)), -cos(radians(degrees))) * length


def _limb(root: complex, limb: Limb, length: float, radius: float, part: Part) -> list[Bone]:
    joint = root + _along(limb[0], length)
    end = joint + _along(limb[1], length)
    return [Bone(root, joint, radius, part), Bone(joint, end, radius * 0.8, part)]


def _person(pose: Pose, armed: bool) -> Iterator[Bone]:
    spine = _along(180 - pose.lean, 1)
    shoulder, head = spine * 1.7, spine * 2.65
    yield from (far_arm := _limb(shoulder, pose.arms[1], 1.0, 0.2, Part.FAR))
    yield from _limb(0, pose.legs[1], 1.4, 0.28, Part.FAR)
    yield from _limb(0, pose.legs[0], 1.4, 0.3, Part.LEGS)
    yield Bone(spine * 0.3, shoulder - spine * 0.1, 0.46, Part.COAT)
    yield from (arm := _limb(shoulder, pose.arms[0], 1.0, 0.22, Part.COAT))
    yield Bone(head, head, 0.54, Part.SKIN)
    if pose.aims:
        yield Bone(arm[1].end + 0.15j, arm[1].end + 0.8 + 0.15j, 0.16, Part.EYE)
    if armed:
        yield Bone(shoulder, shoulder - spine * 2 - 1.1, 0.3, Part.COAT)
    if armed and pose.lean < 30 and pose.arms[0][0] < 90:
        hand = max(arm[1].end, far_arm[1].end, key=lambda end: end.real)
        yield Bone(hand, hand + _along(150, 2.4), 0.1, Part.FAR)


def _creature(pose: Pose) -> Iterator[Bone]:
    spine = _along(180 - min(88, pose.lean + (8 if pose.arms[0][0] > 90 else 26)), 1)
    shoulder = spine * 2.1
    head = shoulder + 1.2 + 0.35j
    yield from _limb(shoulder, pose.arms[1], 1.5, 0.18, Part.FAR)
    for leg, part in ((pose.legs[1], Part.FAR), (pose.legs[0], Part.LEGS)):
        yield from _limb(0, (leg[0] + 22, leg[1] - 18), 1.65, 0.3, part)
    yield Bone(0, -1.5 - 0.2j, 0.2, Part.LEGS)
    yield Bone(-1.5 - 0.2j, -2.5 + 0.7j, 0.1, Part.LEGS)
    yield Bone(0, shoulder, 0.45, Part.COAT)
    yield Bone(spine * 1.4, shoulder, 0.75, Part.COAT)
    yield Bone(head, head + 0.8 - 0.3j, 0.45, Part.COAT)
    yield Bone(head, head - 0.5 + 1.4j, 0.1, Part.COAT)
    yield from _limb(shoulder, pose.arms[0], 1.5, 0.2, Part.LEGS)
    yield Bone(head + 0.3, head + 0.3, 0.1, Part.EYE)


def _four_legged(pose: Pose, *, heavy: bool) -> Iterator[Bone]:
    leg, back, girth = (1.25, 3.6, 1.15) if heavy else (0.95, 2.6, 0.5)
    rearing = pose.arms[0][1] > 150 and pose.lean < 30
    shoulder = _along(150 if rearing else 94, back)
    head = shoulder + (1.5 - 0.1j if heavy else 0.8 + 0.8j)
    for side, part in ((1, Part.FAR), (0, Part.LEGS)):
        upper, lower = pose.legs[side]
        fore = (100, 120) if rearing else (-upper, -upper // 2)
        yield from _limb(0, (upper, lower), leg, girth * 0.3, part)
        yield from _limb(shoulder, fore, leg + 0.1, girth * 0.3, part)
    yield Bone(0.3j, -1.5 + (-0.8j if heavy else 1.1j), 0.1, Part.LEGS)
    yield Bone(0.3j, shoulder + 0.3j, girth * 0.9, Part.COAT)
    yield Bone(shoulder * 0.8 + girth * 0.4j, shoulder + girth * 0.4j, girth * 1.1, Part.COAT)
    yield Bone(head, head + 0.9 - girth * 0.5j, girth * 0.4 + 0.18, Part.COAT)
    tip = 0.9 + 1.7j if heavy else -0.3 + 0.9j
    yield Bone(head + 0.3j, head + tip, 0.1, Part.EYE if heavy else Part.COAT)
    yield Bone(head + 0.3, head + 0.3, 0.1, Part.EYE)
