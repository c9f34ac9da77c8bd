"""The figures that go on two legs. Each is known by its outline, since it may be 7 pixels tall."""

from collections.abc import Iterator

from chase.tui.scene.bones import Bone, Part, along, dot, fan, limb, line, wings
from chase.tui.scene.poses import Limb, Pose

FAR, LEGS, COAT, SKIN, TRIM, EYE = Part


class Frame:
    """An upright skeleton in a pose, for a figure to hang its flesh and clothes on."""

    def __init__(self, pose: Pose, back: float = 1.7, leg: float = 1.4, stoop: int = 0) -> None:
        self.pose, self._leg = pose, leg
        self.up = along(180 - min(88, pose.lean + stoop), 1)
        self.ahead = self.up * -1j
        self.shoulder = self.up * back
        self.head = self.up * (back + 0.95)
        self.feet = [self._legs(angles, 0, FAR)[1].end for angles in pose.legs]

    def on_head(self, forward: float, up: float) -> complex:
        return self.head + self.ahead * forward + self.up * up

    def _legs(self, angles: Limb, radius: float, part: Part) -> list[Bone]:
        return limb(0, angles, self._leg, radius, part)

    def legs(self, radius: float = 0.3, part: Part = LEGS) -> list[Bone]:
        near, far = self.pose.legs
        return self._legs(far, radius * 0.93, FAR) + self._legs(near, radius, part)

    def arm(self, side: int, part: Part, length: float = 1, radius: float = 0.22) -> list[Bone]:
        return limb(self.shoulder, self.pose.arms[side], length, radius, part)

    def trunk(self, radius: float = 0.46, part: Part = COAT) -> Bone:
        return Bone(self.up * 0.3, self.shoulder - self.up * 0.1, radius, part)

    def neck(self) -> Bone:
        return Bone(self.shoulder, self.head, 0.1, SKIN)

    def robe(self, share: float) -> Iterator[Bone]:
        """A skirt from the chest, this share of the way to the feet."""
        rear, front = sorted((foot * share for foot in self.feet), key=lambda at: at.real)
        return fan(COAT, self.shoulder, rear - 0.7, front + 0.6)

    @property
    def hands_free(self) -> bool:
        """It is on its feet and not reaching up, so it can hold a thing out."""
        return self.pose.lean < 45 and abs(self.pose.pitch) < 50


def person(pose: Pose) -> Iterator[Bone]:
    body = Frame(pose)
    yield from (
        body.neck(),
        *body.arm(1, FAR),
        *body.legs(),
        body.trunk(),
        *(arm := body.arm(0, COAT)),
    )
    yield dot(body.head, 0.54, SKIN)
    if pose.aims:
        yield Bone(arm[1].end + 0.15j, arm[1].end + 0.8 + 0.15j, 0.16, EYE)


def armed_person(pose: Pose) -> Iterator[Bone]:
    """A person who pursues has a cloak and a stick."""
    body = Frame(pose)
    yield from person(pose)
    yield Bone(body.shoulder, body.shoulder - body.up * 2 - 1.1, 0.3, COAT)
    if pose.lean < 30 and pose.arms[0][0] < 90:
        hand = _leading_hand(body)
        yield Bone(hand, hand + along(150, 2.4), 0.1, FAR)


def _leading_hand(body: Frame) -> complex:
    return max((body.arm(side, FAR)[1].end for side in (0, 1)), key=lambda end: end.real)


def _haunches(pose: Pose, length: float, radius: float, part: Part) -> Iterator[Bone]:
    """Legs that are always bent, like an animal's."""
    for leg, its_part in ((pose.legs[1], FAR), (pose.legs[0], part)):
        yield from limb(0, (leg[0] + 22, leg[1] - 18), length, radius, its_part)


def creature(pose: Pose) -> Iterator[Bone]:
    body = Frame(pose, back=2.1, stoop=8 if pose.arms[0][0] > 90 else 26)
    head = body.shoulder + 1.2 + 0.35j
    yield from (*body.arm(1, FAR, 1.5, 0.18), *_haunches(pose, 1.65, 0.3, LEGS))
    yield Bone(0, -1.5 - 0.2j, 0.2, LEGS)
    yield Bone(-1.5 - 0.2j, -2.5 + 0.7j, 0.1, LEGS)
    yield Bone(0, body.shoulder, 0.45, COAT)
    yield Bone(body.up * 1.4, body.shoulder, 0.75, COAT)
    yield Bone(head, head + 0.8 - 0.3j, 0.45, COAT)
    yield Bone(head, head - 0.5 + 1.4j, 0.1, COAT)
    yield from (*body.arm(0, LEGS, 1.5, 0.2), dot(head + 0.3, 0.1, EYE), *wings(pose))


def ghoul(pose: Pose) -> Iterator[Bone]:
    """Bent double and starved, with a big bald head and claws that reach the ground."""
    body = Frame(pose, back=2, stoop=6 if pose.pitch > 50 else 38 - min(pose.lean, 20))
    head = body.shoulder + (0.3 + 0.9j if pose.pitch > 50 else 1.1 + 0.35j)
    yield from (*body.arm(1, FAR, 1.5, 0.12), *_haunches(pose, 1.4, 0.18, SKIN))
    yield Bone(0, body.shoulder, 0.36, COAT)
    yield dot(body.up * 1.3 - body.ahead * 0.25, 0.62, COAT)
    yield from fan(COAT, 0.2j, -0.8 - 0.9j, 0.1 - 0.7j)
    yield from (arm := body.arm(0, SKIN, 1.5, 0.12))
    yield Bone(arm[1].end, arm[1].end + 0.5 - 0.4j, 0.1, TRIM)
    yield from (dot(head, 0.66, SKIN), Bone(head, head - 0.8 + 0.95j, 0.1, SKIN))
    yield dot(head + 0.3 + 0.1j, 0.16, EYE)


def gargoyle(pose: Pose) -> Iterator[Bone]:
    """Squat grey stone with horns and a tail, under a bat's wings."""
    body = Frame(pose, back=1.6, stoop=0 if pose.wings else 16)
    root, head = body.shoulder - body.ahead * 0.3, body.shoulder + 0.8 + 0.6j
    beat = pose.wings or 208 + pose.legs[0][0] // 6
    spars = ((-8, 3.8), (12, 2.2), (30, 4.2), (48, 2), (66, 3.6), (85, 1.2))
    yield from fan(COAT, root, *(root + along(beat - 14 + turn, far) for turn, far in spars))
    yield from line(SKIN, 0.1, 0, -1.3 - 0.9j, -2.3 - 0.6j)
    yield from (*_haunches(pose, 1.1, 0.32, SKIN), body.trunk(0.6, SKIN), *body.arm(0, SKIN))
    yield from (dot(head, 0.55, SKIN), Bone(head, head + 0.8 - 0.25j, 0.28, SKIN))
    yield from line(TRIM, 0.1, head + 0.5j, head + 1.1j, head + 0.5 + 1.5j)
    yield dot(head + 0.25, 0.14, EYE)


def drowned(pose: Pose) -> Iterator[Bone]:
    """Bloated, with his arms held out and weed hanging from them."""
    body = Frame(pose)
    body = Frame(pose._replace(arms=((60, 85), (75, 90)))) if body.hands_free else body
    yield from (body.neck(), *body.arm(1, FAR, 1.2), *body.legs(0.36), body.trunk(0.6))
    yield dot(body.up * 0.5 + body.ahead * 0.15, 0.85, COAT)
    upper, lower = arm = body.arm(0, SKIN, 1.25, 0.2)
    yield from (upper._replace(part=LEGS), lower, dot(body.on_head(0.2, 0.05), 0.6, SKIN))
    yield from line(TRIM, 0.14, body.on_head(0.3, 0.7), body.on_head(-0.5, 0.4))
    yield dot(body.on_head(0.45, 0.1), 0.1, EYE)
    for root, length in ((body.on_head(-0.7, 0.2), 2), (arm[0].end + 0.3, 1), (arm[1].end, 1.7)):
        yield Bone(root - 0.3j, root - length * 1j * body.hands_free - 0.3j, 0.1, TRIM)


def revenant(pose: Pose) -> Iterator[Bone]:
    """A skull above a tall, ragged shroud, dragging a chain."""
    body = Frame(pose._replace(lean=4) if 0 < pose.lean < 30 else pose, back=2.3, leg=1.5)
    yield from (body.neck(), *body.legs(0.12, SKIN), *body.robe(0.72), body.trunk(0.55))
    yield Bone(body.shoulder - body.ahead * 0.7, body.shoulder + body.ahead * 0.5, 0.35, COAT)
    for rag, length in ((-0.5, 1.5), (0.7, 1.1)):
        yield Bone(body.up * rag, body.up * rag - length - 0.5 - 0.6j, 0.14, LEGS)
    heel = min(body.feet, key=lambda foot: foot.imag).imag * 1j
    yield from (dot(heel - link * 0.9 - 1.3, 0.12, TRIM) for link in range(3))
    yield from body.arm(0, SKIN, 1.2, 0.1)
    yield from (dot(body.on_head(0, 0.2), 0.66, SKIN), dot(body.on_head(0.3, -0.35), 0.3, SKIN))
    yield dot(body.on_head(0.25, 0.2), 0.2, EYE)


def springheel(pose: Pose) -> Iterator[Bone]:
    """Stilts of legs on bright springs, a tall hat and a flying cape."""
    body = Frame(pose, back=1.3, leg=1.8)
    flare = 240 if pose.lean > 60 else 285 if pose.lean > 10 or pose.pitch < 0 else 325
    hem = (along(flare + turn, far) for turn, far in ((-18, 3), (0, 2.1), (16, 2.9), (42, 1.8)))
    yield from fan(FAR, body.shoulder, *(body.shoulder + point for point in hem))
    yield from (*body.legs(0.14, COAT), body.trunk(0.34), *body.arm(0, COAT, 1.15, 0.12))
    yield from (dot(foot + 0.2j, 0.3, TRIM) for foot in body.feet)
    yield dot(body.on_head(0, -0.15), 0.48, SKIN)
    yield from _hat(body, brim=0.75, crown=1.15)
    yield dot(body.on_head(0.3, -0.15), 0.1, EYE)


def _hat(body: Frame, brim: float, crown: float) -> Iterator[Bone]:
    yield Bone(body.on_head(-brim, 0.45), body.on_head(brim, 0.45), 0.1, COAT)
    yield Bone(body.on_head(0, 0.75), body.on_head(0, crown), 0.42, COAT)


def cultist(pose: Pose) -> Iterator[Bone]:
    """A robe and a pointed hood, with a burning torch held high."""
    body = Frame(pose)
    yield from (*body.legs(0.2, FAR), *body.robe(0.85), body.trunk())
    yield from fan(COAT, body.on_head(-0.4, 1.7), body.on_head(-0.6, -0.5), body.on_head(0.5, 0))
    yield dot(body.on_head(0.25, -0.2), 0.3, SKIN)
    arm = limb(body.shoulder, (75, 125) if body.hands_free else pose.arms[0], 1, 0.24, COAT)
    flame, flicker = arm[1].end + 0.2 + 1.3j, pose.legs[0][0] % 3 * 0.25
    yield from (*arm, Bone(arm[1].end, flame, 0.1, FAR), dot(flame + 0.2j, 0.55, TRIM))
    yield from (Bone(flame + 0.5j, flame - flicker + 1.3j, 0.16, TRIM), dot(flame, 0.25, EYE))


def stalker(pose: Pose) -> Iterator[Bone]:
    """A wide hat over a white mask, a long coat and a knife."""
    body = Frame(pose, back=1.8, leg=1.45)
    yield from (*body.arm(1, FAR), *body.legs(0.24, FAR), body.trunk(0.52))
    tails = -body.up * 1.5 - body.ahead * (0.7 + max(0, min(pose.lean, 22)) / 20)
    yield from fan(COAT, body.shoulder, tails - 0.3j, 0.5 - 1.3j * body.hands_free)
    yield from (*body.arm(0, LEGS), dot(body.on_head(0.1, -0.15), 0.5, SKIN))
    yield from _hat(body, brim=1.35, crown=0.75)
    hand = _leading_hand(body)
    yield Bone(hand + 0.2, hand + 1.3 + 0.2j, 0.12, TRIM)


def watchman(pose: Pose) -> Iterator[Bone]:
    """Long legs under a belted paunch, a peaked cap and a raised truncheon."""
    body = Frame(pose, back=1.6, leg=1.6)
    yield from (
        body.neck(),
        *body.legs(0.27, FAR),
        body.trunk(0.55),
        dot(body.up * 0.6 + 0.2, 0.75, COAT),
    )
    yield Bone(-body.ahead * 0.5, body.ahead * 0.7, 0.1, TRIM)
    yield dot(body.on_head(0, -0.1), 0.52, SKIN)
    yield Bone(body.on_head(-0.35, 0.65), body.on_head(0.3, 0.75), 0.32, COAT)
    yield Bone(body.on_head(0, 0.4), body.on_head(1.05, 0.35), 0.1, LEGS)
    arm = limb(body.shoulder, (70, 120) if body.hands_free else pose.arms[0], 1, 0.22, COAT)
    yield from (*arm, Bone(arm[1].end, arm[1].end + along(160, 1.6), 0.17, TRIM))
