"""How a body is held. Every figure, on two legs or four, takes the same poses."""

from enum import Enum, auto
from math import cos, sin, tau
from typing import NamedTuple

Limb = tuple[int, int]
"""The upper and lower bone, in degrees forward of straight down."""

FRAMES = 8


class Pose(NamedTuple):
    lean: int
    """Degrees forward of upright."""
    legs: tuple[Limb, Limb]
    arms: tuple[Limb, Limb]
    wings: int | None = None
    """Their angle, as for a limb, on a figure that is not a person."""
    aims: bool = False
    """A person has a weapon at the end of the near arm."""
    pitch: int = 0
    """Degrees that the nose is raised, for a figure on all fours."""


class Gait(Enum):
    STAND = auto()
    WALK = auto()
    RUN = auto()
    LEAP = auto()
    FALL = auto()
    CLIMB = auto()
    SWIM = auto()
    STUMBLE = auto()
    SPRAWL = auto()
    KNEEL = auto()
    CROUCH = auto()
    WORK = auto()
    GRAB = auto()
    RECOIL = auto()
    CHEER = auto()
    FLY = auto()
    SHOVE = auto()
    COWER = auto()
    CAST = auto()
    SHOOT = auto()
    REACH = auto()
    BOOST = auto()
    BRACE = auto()
    RIDE = auto()
    STRUGGLE = auto()

    @classmethod
    def named(cls, name: str) -> "Gait":
        """The gait for an action's `pose`. One that has no drawing is shown as busy hands."""
        return cls.__members__.get(name.upper(), cls.WORK)


_HELD = {
    Gait.STAND: Pose(3, ((16, 6), (-12, -16)), ((22, 55), (-24, -10))),
    Gait.LEAP: Pose(22, ((88, 45), (-50, -85)), ((115, 135), (-70, -50))),
    Gait.SPRAWL: Pose(84, ((-86, -92), (-84, -135)), ((100, 92), (60, 95))),
    Gait.KNEEL: Pose(38, ((85, -5), (-5, -90)), ((25, 10), (-10, 10))),
    Gait.CROUCH: Pose(42, ((88, -35), (65, -55)), ((40, 110), (15, 60))),
    Gait.GRAB: Pose(24, ((42, 5), (-28, -40)), ((100, 80), (72, 85))),
    Gait.RECOIL: Pose(-24, ((35, 15), (-8, -35)), ((105, 165), (-60, -95))),
    Gait.CHEER: Pose(0, ((16, 8), (-16, -8)), ((125, 165), (-125, -165))),
    Gait.SHOVE: Pose(42, ((30, -30), (-42, -48)), ((95, 120), (80, 110))),
    Gait.BRACE: Pose(36, ((15, -35), (-45, -50)), ((110, 150), (80, 100))),
    Gait.COWER: Pose(-16, ((55, -20), (20, -40)), ((110, 200), (140, 190))),
    Gait.CAST: Pose(-4, ((28, 8), (-24, -28)), ((115, 125), (-130, -170))),
    Gait.SHOOT: Pose(4, ((30, 8), (-26, -28)), ((90, 90), (60, 110)), aims=True),
    Gait.REACH: Pose(38, ((45, -5), (-25, -35)), ((65, 70), (-50, -30))),
    Gait.BOOST: Pose(14, ((80, -10), (-5, -85)), ((110, 160), (100, 150))),
    Gait.RIDE: Pose(26, ((80, -5), (70, -15)), ((70, 60), (80, 70))),
}
_PITCH = {
    Gait.LEAP: 14,
    Gait.CLIMB: 80,
    Gait.FALL: -40,
    Gait.STUMBLE: -18,
    Gait.RECOIL: 28,
    Gait.GRAB: 22,
    Gait.CHEER: 40,
    Gait.SWIM: 20,
}


def pose(gait: Gait, frame: int) -> Pose:
    if gait in _HELD:
        return _HELD[gait]._replace(pitch=_PITCH.get(gait, 0))
    turn = tau * (frame % FRAMES) / FRAMES
    lean, near_leg, near_arm = _swing(gait, sin(turn), cos(turn))
    _, far_leg, far_arm = _swing(gait, -sin(turn), -cos(turn))
    legs, arms = (_limb(near_leg), _limb(far_leg)), (_limb(near_arm), _limb(far_arm))
    wings = round(228 + 36 * cos(turn)) if gait is Gait.FLY else None
    return Pose(lean, legs, arms, wings, pitch=_PITCH.get(gait, 0))


def _limb(bones: tuple[float, float]) -> Limb:
    return round(bones[0]), round(bones[1])


def _swing(
    gait: Gait, forward: float, rising: float
) -> tuple[int, tuple[float, float], tuple[float, float]]:
    """The lean, then one side's leg and arm, at a point in the cycle."""
    match gait:
        case Gait.RUN:
            thigh, arm = 12 + 50 * forward, -12 - 58 * forward
            return 20, (thigh, thigh - 52 - 42 * rising), (arm, arm + 85)
        case Gait.WALK:
            thigh = 8 + 26 * forward
            return 10, (thigh, thigh - 20 - 18 * rising), (20 - 35 * forward, 65 - 25 * forward)
        case Gait.CLIMB:
            return 2, (50 + 35 * forward, -15), (125 - 30 * forward, 170)
        case Gait.SWIM:
            return (
                66,
                (-72 + 14 * forward, -80 + 20 * forward),
                (95 + 50 * forward, 80 + 50 * forward),
            )
        case Gait.FLY:
            return 74, (-78 + 6 * forward, -92), (100 + 8 * forward, 100)
        case Gait.STRUGGLE:
            return 22, (25 + 30 * forward, -10), (70 + 55 * forward, 120 + 30 * forward)
        case Gait.FALL:
            return -14, (25 + 35 * forward, -20), (140 * forward + 20 * rising, 170 * forward)
        case Gait.STUMBLE:
            return 52, (45 * forward, 45 * forward - 45), (110 * rising, 140 * rising)
        case _:
            return 16, (18 * (1 if forward >= 0 else -1), -5), (65 + 18 * rising, 100)
