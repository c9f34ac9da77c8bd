"""When the `sensible` style springs a trick."""

from collections.abc import Iterable

from chase.engine.actions.doors import expected_actions
from chase.engine.lineup import Lineup, Whereabouts
from chase.engine.state import IN_PLAY
from chase.scenario.model import Trick


def worth_springing(
    lineup: Lineup, runner: int, tricks: Iterable[int], everyone: Iterable[Whereabouts]
) -> frozenset[int]:
    """The tricks that hold up no friend, and are bait or cost a pursuer more than the runner."""
    coming = [it for it in everyone if it.status in IN_PLAY]

    def pays(trick: int) -> bool:
        behind = [lineup.courses[it.runner] for it in coming if lineup.onward(it) >> trick & 1]
        delays = (c.action_time * expected_actions(c, c.nodes[trick]) for c in behind)
        own = lineup.courses[runner].action_time
        it = lineup.track[trick].hindrance
        assert isinstance(it, Trick)
        if it.holds_up and any(course.flees for course in behind):
            return False
        return any(not c.flees for c in behind) if it.bait else max(delays, default=0) > own

    return frozenset(filter(pays, tricks))
