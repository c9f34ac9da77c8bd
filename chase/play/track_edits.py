"""Keeping the runners where they are when pieces of the track are added or changed."""

from chase.engine.state import ChaseState, Position, RunnerState
from chase.engine.track import Track


def renumbered(chase: ChaseState, old: Track, new: Track, first: int, removed: int) -> ChaseState:
    """The chase on a track where new nodes stand in place of `removed` nodes from `first` on."""
    shift = len(new.nodes) - len(old.nodes)

    def moved(index: int) -> int:
        return index if index < first else index + shift

    def kept(index: int) -> bool:
        return not first <= index < first + removed

    def placed(state: RunnerState) -> RunnerState:
        if kept(state.node):
            return state.placed(node=moved(state.node))
        return state.doing(worked=0, seen=None)._replace(position=Position(first))

    return ChaseState(
        tuple(placed(s) for s in chase.states),
        chase.taken,
        # A route that began at `first` still begins there.
        tuple(frozenset(e if e == first else moved(e) for e in trail) for trail in chase.trails),
        frozenset(moved(mark) for mark in chase.marks if kept(mark)),
        chase.lighting,
    )
