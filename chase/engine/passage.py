"""Who can get past a piece, and by what means. The choices, endings and planner all ask here."""

from collections.abc import Callable
from enum import StrEnum
from fractions import Fraction

from chase.engine.course import Course
from chase.engine.node import Kind, Node
from chase.engine.state import ChangedPieces, Dropped
from chase.scenario.model import Door
from rules.bts.rolls import flat_chance, skill
from rules.bts.strength import CRAWL, contest
from rules.check import Check
from rules.figures import Number


class Means(StrEnum):
    """A way of getting past a piece."""

    JUMP = "jump"
    CLIMB = "climb"
    SWIM = "swim"
    OPEN = "open"
    FORCE = "force"
    FLY = "fly"


class Refusal(StrEnum):
    """Why a means is closed to a runner."""

    UNABLE = "unable"
    OVERLOADED = "overloaded"
    NO_WAY_OUT = "no-way-out"
    """It could climb down into a gap, but not go on from the bottom."""
    HELD_SHUT = "held-shut"


def ways_past(course: Course, node: Node, dropped: Dropped) -> dict[Means, Refusal | None]:
    """Each means that a piece calls for, with the reason if it is closed to this runner."""
    return {means: _TESTS[means](course, node, dropped) for means in _MEANS.get(node.kind, ())}


def barred(course: Course) -> frozenset[int]:
    """The nodes that a runner cannot pass, even with its load dropped."""
    return frozenset(
        node.index
        for node in course.nodes
        if node.kind in _MEANS and all(ways_past(course, node, Dropped.LOAD).values())
    )


def can_get_out(course: Course, gap: Node) -> bool:
    """Whether the runner could go on from the bottom of a gap."""
    swims = not gap.flooded or course.stroke.careful > 0
    on_foot = swims and (course.height(gap) <= 0 or _scales(course, gap))
    return on_foot or not _flying(course, gap, Dropped.NOTHING)


def price(course: Course, node: Node) -> Check | int | None:
    """The check to try or the actions to spend; None at a door that this runner cannot open."""
    hindrance, runner = node.hindrance, course.runner
    assert hindrance is not None
    if checks := [check for name in hindrance.skills if (check := skill(runner, name))]:
        return max(checks, key=lambda check: check.chance)
    if hindrance.chance:
        return flat_chance(runner, "chance", hindrance.chance)
    locked = isinstance(hindrance, Door) and (hindrance.skills or hindrance.strength)
    return hindrance.actions or (None if locked else 1)


def resistance(course: Course, door: Node, marks: ChangedPieces) -> Number:
    """The P.S. to beat at a door: its own while it is shut, or that of those who hold it."""
    assert isinstance(door.hindrance, Door)
    holders = [it.holder_might for it in course.changes.ongoing if it.held_door == door.index]
    own = 0 if door.index in marks else door.hindrance.strength or 0
    # The strongest counts in full, and each of the rest by half.
    return max(Fraction(own), Fraction(sum(holders) + max(holders, default=0), 2))


def contest_for(course: Course, against: Number) -> Check:
    """The runner's contest of strength, with whatever help it has been lent."""
    lent = sum(effect.lent for effect in course.changes.ongoing)
    return contest(course.runner, against, Fraction(lent, 2))


def _unless(able: object) -> Refusal | None:
    return None if able else Refusal.UNABLE


def _scales(course: Course, node: Node) -> bool:
    return node.climbable and course.climb.sure > 0


def _jumping(course: Course, node: Node, dropped: Dropped) -> Refusal | None:
    return _unless(not course.leap(node.index, dropped).attempt.impossible)


def _climbing(course: Course, node: Node, dropped: Dropped) -> Refusal | None:
    if course.load_share(dropped) <= CRAWL:
        return Refusal.OVERLOADED
    if node.kind is Kind.BARRIER:
        return _unless(_scales(course, node))
    if node.depth and not _scales(course, node):
        return Refusal.UNABLE
    return None if can_get_out(course, node) else Refusal.NO_WAY_OUT


def _swimming(course: Course, *_: object) -> Refusal | None:
    return _unless(course.stroke.careful)


def _opening(course: Course, node: Node, _: Dropped) -> Refusal | None:
    return Refusal.HELD_SHUT if node.index in course.held_doors else _unless(price(course, node))


def _forcing(course: Course, door: Node, _: Dropped) -> Refusal | None:
    assert isinstance(door.hindrance, Door)
    held = door.index in course.held_doors
    return _unless(
        door.hindrance.strength or (held and (door.hindrance.stays_open or price(course, door)))
    )


def _flying(course: Course, node: Node, _: Dropped) -> Refusal | None:
    return _unless(course.flight and node.open_air)


_MEANS = {
    Kind.BARRIER: (Means.JUMP, Means.CLIMB, Means.FLY),
    Kind.GAP: (Means.JUMP, Means.CLIMB, Means.FLY),
    Kind.WATER: (Means.SWIM, Means.FLY),
    Kind.DOOR: (Means.OPEN, Means.FORCE),
    Kind.TRICK: (Means.OPEN,),
}
_TESTS: dict[Means, Callable[[Course, Node, Dropped], Refusal | None]] = {
    Means.JUMP: _jumping,
    Means.CLIMB: _climbing,
    Means.SWIM: _swimming,
    Means.OPEN: _opening,
    Means.FORCE: _forcing,
    Means.FLY: _flying,
}
