"""How near two runners are, for helping, attacking and using powers."""

from chase.engine.node import OBSTACLES, Kind, Node
from chase.engine.state import ChangedPieces, RunnerState
from chase.engine.track import Track
from chase.engine.units import units

REACH = units(10)


def between_nodes(track: Track, one: int, other: int, marks: ChangedPieces) -> int | None:
    """How far the start of `other` lies beyond that of `one`, which is below 0 if it is behind.

    None if they are on different routes, or a shut door stands between.
    """
    passed = track.way_between(*sorted((one, other)))
    if passed is None or any(_shut(node, marks) for node in passed):
        return None
    return sum(node.length for node in passed) * (1 if one <= other else -1)


def apart(track: Track, one: RunnerState, other: RunnerState, marks: ChangedPieces) -> int | None:
    """The distance between two runners along the way, or None as for `between_nodes`."""
    nodes = between_nodes(track, one.node, other.node, marks)
    return None if nodes is None else abs(nodes + other.offset - one.offset)


def within_reach(track: Track, one: RunnerState, other: RunnerState, marks: ChangedPieces) -> bool:
    """Whether two runners are within 10 ft along the same way, with no obstacle between."""
    if (distance := apart(track, one, other, marks)) is None or distance > REACH:
        return False
    passed = track.way_between(*sorted((one.node, other.node))) or ()
    level = abs(track.spot(one).height - track.spot(other).height) < REACH
    return level and not any(node.kind in OBSTACLES for node in passed)


def _shut(node: Node, marks: ChangedPieces) -> bool:
    return node.kind is Kind.DOOR and node.index not in marks
