"""The track and the runners on it, as plain data for the scene and the map to draw.

It holds only what its viewer may see. `chase.play.redaction` makes it from a chase.
"""

from collections.abc import Mapping

from attrs import frozen

from chase.engine.effects import Verdict
from chase.engine.node import Kind, Node
from chase.engine.state import ChangedPieces, RunnerState
from chase.play.badges import Badge
from chase.scenario.looks import Figure
from chase.scenario.model import Outcome, Piece, Side
from rules.sheet import Race


@frozen(kw_only=True)
class RunnerView:
    """A runner that is in sight."""

    name: str
    side: Side
    badge: Badge
    figure: Figure
    race: Race
    flashlight: bool
    state: RunnerState
    """Its position, activity and status, without its hit points or what it carries."""
    trail: frozenset[int]
    """The first node of each route that it has taken."""
    lead: int
    """How much nearer to a finish it is than the first runner in sight."""
    group: str
    """The name that it shares with the rest of its mob, if it is in one."""
    flying: bool
    holds_door: bool
    carrier: int | None
    holder: int | None
    """The friend in sight that carries it, and the foe in sight that has hold of it."""


@frozen(kw_only=True, eq=False)
class TrackView:
    """The nodes and the runners in sight, each under its number in the chase."""

    nodes: Mapping[int, Node]
    """In order. Their `next` and `before` name only other nodes in sight."""
    runners: Mapping[int, RunnerView]
    marks: ChangedPieces
    bait: frozenset[int]
    """The tricks in sight that are bait."""
    gaps: Mapping[tuple[int, int], int]
    """The gap from each pursuer to each quarry. Over a fork it is not the distance drawn."""
    metres: bool = False
    foe_reach: tuple[RunnerState, ...] = ()
    """The furthest places that the nearest foe in sight could get to with its next action."""
    ending: str = ""
    """How the chase ended, in a few words, once it has."""


@frozen(kw_only=True)
class Motion:
    """An action that the viewer saw from start to end, and so can be animated."""

    before: TrackView
    runner: int
    word: str
    """The action's word in `orders`, such as `jump`."""
    pose: str
    travels: bool
    backward: bool
    targets: tuple[int, ...]
    """The runners in sight that it is aimed at, or that it is a roll against."""
    outcome: Outcome
    path: tuple[int, ...]
    verdicts: tuple[Verdict, ...]


def is_blank(node: Node) -> bool:
    """Whether a node stands in for a hiding place or a trick that the viewer does not know of."""
    return node.kind is Kind.GROUND and not node.length


def leads_out_of_sight(node: Node) -> bool:
    """Whether the track goes on after this node, where the viewer cannot see it."""
    return not node.next and node.kind not in (Kind.FINISH, Kind.DEAD_END)


def place_name(node: Node) -> str:
    """What to call the place. A trick's own name is a command, so it goes by its piece's."""
    piece = node.piece
    return piece.title if node.kind is Kind.TRICK and isinstance(piece, Piece) else node.name
