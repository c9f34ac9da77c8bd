"""Keeping the runners where they are when pieces of the track are added or changed."""

from typing import Any

from chase.engine.state import ChaseState, Ongoing, Position, RunnerState
from chase.engine.track import Track


def renumbered(chase: ChaseState, old: Track, new: Track, first: int, removed: int) -> ChaseState:
    """The chase on a track where new nodes stand in place of `removed` nodes from `first` on."""
    shift = len(new.nodes) - len(old.nodes)

    def moved(index: int) -> int:
        return index if index < first else index + shift

    def kept(index: int) -> bool:
        return not first <= index < first + removed

    def pointing(effect: Ongoing) -> Ongoing:
        places = {"boosted_at": effect.boosted_at, "held_door": effect.held_door}
        changes: dict[str, Any] = {key: moved(at) for key, at in places.items() if at is not None}
        return effect._replace(**changes)

    def placed(state: RunnerState) -> RunnerState:
        # A boost or a hold at a piece that has been changed is over.
        lasting = (
            pointing(it)
            for it in state.resources.ongoing
            if all(at is None or kept(at) for at in (it.boosted_at, it.held_door))
        )
        state = state.having(ongoing=tuple(lasting))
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
