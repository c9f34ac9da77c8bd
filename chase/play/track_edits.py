"""Changing the track or the cast in the middle of a chase, with everyone left where they are."""

from collections.abc import Callable

from attrs import evolve

from chase.engine.state import ChaseState, RunnerState, Stage
from chase.engine.track import Track
from chase.scenario.model import Fork, Piece, Route

Change = Callable[[Piece], tuple[Piece, ...]]


def rebuilt(pieces: tuple[Piece, ...], change: Change) -> tuple[Piece, ...]:
    """The track with each piece that is not a fork replaced by what `change` makes of it."""

    def again(piece: Piece) -> tuple[Piece, ...]:
        if not isinstance(piece, Fork):
            return change(piece)
        routes: list[Route] = [evolve(r, track=rebuilt(r.track, change)) for r in piece.routes]
        return (evolve(piece, routes=tuple(routes)),)

    return tuple(made for piece in pieces for made in again(piece))


def renumbered(chase: ChaseState, old: Track, new: Track, first: int, removed: int) -> ChaseState:
    """The chase on a track where new nodes stand in place of `removed` nodes from `first` on."""
    shift = len(new.nodes) - len(old.nodes)

    def moved(index: int) -> int:
        return index if index < first else index + shift

    def kept(index: int) -> bool:
        return not first <= index < first + removed

    def placed(state: RunnerState) -> RunnerState:
        if kept(state.node):
            return state._replace(node=moved(state.node))
        return state._replace(node=first, offset=0, stage=Stage.NONE, progress=0, seen=None)

    return ChaseState(
        tuple(placed(s) for s in chase.states),
        chase.taken,
        # A route that began at `first` still begins there.
        tuple(frozenset(e if e == first else moved(e) for e in trail) for trail in chase.trails),
        frozenset(moved(mark) for mark in chase.marks if kept(mark)),
    )
