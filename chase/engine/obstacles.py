"""Barriers, ledges, gaps and drops, measured for the jump systems and for climbing."""

from fractions import Fraction

from attrs import evolve

from chase.engine.node import Kind, Node
from chase.engine.units import units
from chase.scenario.model import Barrier, Bottom, Drop, Gap, Ledge, Obstacle
from rules.conditions import Conditions
from rules.jump import Jump, Surface, surface_of

USUAL_DEPTH = 10


def shaped(
    piece: Obstacle, runup: Fraction | None, near: Conditions, far: tuple[Surface, ...]
) -> Jump:
    """The shape of the jump over a piece. The ground on each side supplies what it leaves out."""
    jump = Jump(
        runup=runup if piece.runup is None else piece.runup,
        takeoff=surface_of(near) if piece.takeoff is None else piece.takeoff,
        landing=far if piece.landing is None else piece.landing,
        weather=near.weather,
        modifier=piece.modifier,
        backward=piece.backward,
        competition=piece.competition,
    )
    if isinstance(piece, Ledge):
        return evolve(jump, rise=piece.height)
    if isinstance(piece, Barrier):
        return evolve(jump, wall=piece.height)
    if isinstance(piece, Drop):
        return evolve(jump, drop=piece.height, width=piece.width, chosen_drop=True)
    assert isinstance(piece, Gap)
    shape = {"width": piece.width, "rise": piece.rise, "drop": piece.drop, "wall": piece.wall}
    return evolve(jump, wall_at=piece.wall_at, **shape)  # type: ignore[arg-type]


def depth_of(piece: Obstacle) -> Fraction:
    """Feet from the near edge to where a failed jump ends."""
    if isinstance(piece, Gap):
        return piece.drop + USUAL_DEPTH if piece.fall is None else piece.fall
    return piece.height if isinstance(piece, Drop) else Fraction(0)


def measure(node: Node, runup: Fraction, beyond: Node) -> None:
    piece = node.piece
    assert isinstance(piece, Obstacle)
    far = (Surface.WATER,) if beyond.kind is Kind.WATER else surface_of(beyond.conditions)
    node.jump = jump = shaped(piece, runup, node.conditions, far)
    node.climbable = piece.climbable
    node.depth = units(depth_of(piece))
    node.height = node.depth + units(jump.height or -jump.drop)
    node.flooded = isinstance(piece, Gap) and piece.bottom is Bottom.WATER
