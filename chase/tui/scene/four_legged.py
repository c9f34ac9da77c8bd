"""The figures that go on all fours. They are drawn level, and then tilted by the pose."""

from collections.abc import Callable, Iterator
from functools import wraps

from chase.tui.scene.bones import Bone, Part, along, dot, limb, line, wings
from chase.tui.scene.poses import Pose

FAR, LEGS, COAT, SKIN, TRIM, EYE = Part

Body = Callable[[Pose], Iterator[Bone]]


def _tilted(level: Body) -> Body:
    @wraps(level)
    def body(pose: Pose) -> Iterator[Bone]:
        turn = along(90 + pose.pitch, 1)
        for bone in (*level(pose), *wings(pose)):
            yield bone._replace(start=bone.start * turn, end=bone.end * turn)

    return body


def _legs(pose: Pose, back: float, length: float, radius: float) -> Iterator[Bone]:
    """The forelegs mirror the hind ones, so that a run is a gallop."""
    for side, part in ((1, FAR), (0, LEGS)):
        upper, lower = (-60 - 15 * side, -80) if 0 < pose.pitch < 20 else pose.legs[side]
        yield from limb(0, (upper, lower), length, radius, part)
        yield from limb(
            back, (-upper, -upper if upper < -55 else -upper // 2), length, radius, part
        )


@_tilted
def hound(pose: Pose) -> Iterator[Bone]:
    """Lean and deep in the chest, with pricked ears and open jaws."""
    head = 3.4 + 1.15j
    yield from _legs(pose, 2.5, 1, 0.15)
    yield from line(LEGS, 0.1, 0.3j, -1 + 0.6j, -1.5 + 1.3j)
    yield from (Bone(0.3j, 2.5 + 0.3j, 0.4, COAT), Bone(1.8 + 0.15j, 2.5 + 0.2j, 0.65, COAT))
    yield from (Bone(2.6 + 0.4j, head, 0.42, COAT), Bone(head, head + 1.2, 0.24, COAT))
    yield from (Bone(head, head - 0.3 + 1j, 0.1, COAT), dot(head + 0.2 + 0.1j, 0.1, EYE))
    yield Bone(head + 0.3 - 0.5j, head + 0.9 - 0.8j, 0.1, LEGS)


@_tilted
def beast(pose: Pose) -> Iterator[Bone]:
    """Big and humped, with a horn."""
    head = 5.1 + 0.15j
    yield from _legs(pose, 3.6, 1.3, 0.35)
    yield from (Bone(0.3j, -1.5 - 0.8j, 0.1, LEGS), Bone(0.3j, 3.6 + 0.5j, 1.05, COAT))
    yield from (Bone(2.9 + 0.7j, 3.6 + 0.7j, 1.25, COAT), Bone(head, head + 0.9 - 0.6j, 0.64, COAT))
    yield from (Bone(head + 0.3j, head + 0.9 + 1.7j, 0.1, EYE), dot(head + 0.3, 0.1, EYE))


@_tilted
def boar(pose: Pose) -> Iterator[Bone]:
    """A bristling wedge on short legs, with its tusks low."""
    yield from _legs(pose, 2.3, 0.7, 0.2)
    for n in range(5):
        yield Bone(n * 0.65 + 1j, n * 0.65 - 0.5 + (1.9 + n * 0.2) * 1j, 0.1, FAR)
    yield from line(LEGS, 0.1, 0.8j, -1.3 + 1j, -1.4 + 1.5j)
    yield from (Bone(0.6j, 2 + 0.7j, 0.9, COAT), dot(2.2 + 0.8j, 1.2, COAT))
    yield from (Bone(3 + 0.5j, 3.5 + 0.2j, 0.7, COAT), Bone(3.5 + 0.2j, 4.5 - 0.2j, 0.36, LEGS))
    yield from line(SKIN, 0.13, 4.2 - 0.3j, 4.9 + 0.2j, 4.9 + 1j)
    yield dot(3.5 + 0.6j, 0.1, EYE)


@_tilted
def crawler(pose: Pose) -> Iterator[Bone]:
    """A low body slung between six high knees, with a pale face."""
    sprawled = pose.lean > 80
    for n, splay in enumerate((-1.9, -1.2, -0.6, 0.7, 1.3, 2)):
        hip, swing = n * 0.5, pose.legs[n % 2][0] / 130
        knee = hip + splay * 0.75 + swing / 2 + (0.7j if sprawled else 1.9j - abs(splay) * 0.2j)
        foot = hip + splay * 1.4 + swing - (0.4j if sprawled else 1.4j)
        yield from line(FAR if n in (1, 4) else LEGS, 0.1, hip, knee, foot)
    yield from (Bone(0, 2.6, 0.4, COAT), dot(0.1j, 0.62, COAT))
    yield from (dot(3.4 - 0.1j, 0.6, SKIN), dot(3.65, 0.14, EYE))
