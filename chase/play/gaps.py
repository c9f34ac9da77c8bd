"""The gap between the sides, as far as a viewer can tell it."""

from typing import NamedTuple

from chase.engine import gaps
from chase.engine.state import IN_PLAY, Status
from chase.play.game import chooser_for
from chase.play.visibility import Sight
from chase.scenario.model import Side


class Gap(NamedTuple):
    """The distance between a runner and one foe."""

    foe: int
    lead: int
    """The quarry's lead, which is negative if the pursuer is ahead."""
    other_route: bool


def nearest_foe(sight: Sight, runner: int) -> Gap | None:
    """The gap to the nearest foe in sight. One yet to arrive counts only if no other is left."""
    lineup, states = chooser_for(sight.track).referee, sight.chase.states

    def gap_to(foe: int) -> Gap:
        pair = lineup.between(
            sight.chase, *((foe, runner) if runner in lineup.quarry else (runner, foe))
        )
        return Gap(foe, gaps.gap(*pair), pair[0].other_route)

    foes = [foe for foe in lineup.foes_of(runner) if foe in sight.runners]
    in_play = [foe for foe in foes if states[foe].status in IN_PLAY]
    arrived = [foe for foe in in_play if states[foe].status is not Status.OFFSTAGE]
    return min(map(gap_to, arrived or in_play or foes), key=lambda gap: abs(gap.lead), default=None)


def gap(sight: Sight) -> Gap | None:
    """The distance between the closest quarry and pursuer that the viewer can see."""
    states = sight.chase.states
    quarry = [runner for runner in sight.track.scenario.on(Side.QUARRY) if runner in sight.runners]
    fleeing = [q for q in quarry if states[q].status in IN_PLAY]
    escaped = [q for q in quarry if states[q].status is Status.ESCAPED]
    found = filter(None, (nearest_foe(sight, q) for q in fleeing or escaped or quarry))
    return min(found, key=lambda gap: abs(gap.lead), default=None)
