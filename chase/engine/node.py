"""One place on the track's graph."""

from enum import StrEnum

from attrs import Factory, define

from chase.scenario.model import Finish, Hindrance, Piece, Route
from rules.check import Check
from rules.conditions import Conditions
from rules.jump import Jump


class Kind(StrEnum):
    """What a node is."""

    GROUND = "ground"
    WATER = "water"
    BARRIER = "barrier"
    """A ledge too."""
    GAP = "gap"
    """A drop too."""
    DOOR = "door"
    TRICK = "trick"
    """At the near edge of its piece."""
    HIDE = "hide"
    """At the far edge of its piece."""
    FORK = "fork"
    FINISH = "finish"
    DEAD_END = "dead-end"


OBSTACLES = frozenset({Kind.BARRIER, Kind.GAP})


@define(eq=False)
class Node:
    """One piece of the track, or a marker such as a fork, with its links and its measurements.

    `Track` fills it in, and nothing changes it after. Distances are in the engine's units.
    """

    index: int
    kind: Kind
    name: str
    piece: Piece | Finish | Route
    lane: int
    """The first node of the route that this is on; 0 off any route."""
    length: int = 0
    next: list[int] = Factory(list)
    before: list[int] = Factory(list)
    route: Route | None = None
    """The route that begins here."""
    conditions: Conditions = Factory(Conditions)
    left: int = 0
    """The shortest distance to a finish. Down a dead end it keeps counting down."""
    line: int = 0
    """Where it starts on one number line that holds every route, one after another."""
    anchor: int = 0
    """The same, but the head of a route stands at its fork."""
    stretch: int = -1
    """On ground: the first node of the adjoining ground that has the same conditions."""
    along: int = 0
    """How far into that stretch the node starts."""
    open_air: bool = True
    """Out of doors and out of dense ground, so that a flyer can take it."""
    hindrance: Hindrance | None = None
    hazard: tuple[Check, ...] = ()
    jump: Jump = Factory(Jump)
    climbable: bool = False
    depth: int = 0
    """From the near edge down to the bottom."""
    height: int = 0
    """From the foot, or the bottom, to the top."""
    flooded: bool = False
    """The bottom is deep water."""
