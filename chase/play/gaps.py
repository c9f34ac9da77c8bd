"""The gap between the sides, as far as a viewer can tell it."""

from chase.engine.state import IN_PLAY, Status
from chase.play.visibility import Sight
from chase.scenario.model import Side


def nearest_foe(sight: Sight, runner: int) -> tuple[int, int] | None:
    """The nearest foe in sight and the quarry's lead, which is negative if the pursuer is ahead."""
    sheets, states, left = sight.track.scenario.runners, sight.chase.states, sight.track.left
    sign = 1 if sheets[runner].side is Side.QUARRY else -1
    foes = [other for other in sight.runners if sheets[other].side is not sheets[runner].side]
    leads = [
        (foe, sign * (left(states[foe]) - left(states[runner])))
        for foe in [foe for foe in foes if states[foe].status in IN_PLAY] or foes
    ]
    return min(leads, key=lambda lead: abs(lead[1]), default=None)


def gap(sight: Sight) -> int | None:
    """The lead of whichever quarry is hardest pressed."""
    states = sight.chase.states
    quarry = [runner for runner in sight.track.scenario.on(Side.QUARRY) if runner in sight.runners]
    fleeing = [q for q in quarry if states[q].status in IN_PLAY]
    escaped = [q for q in quarry if states[q].status is Status.ESCAPED]
    leads = [found[1] for q in fleeing or escaped or quarry if (found := nearest_foe(sight, q))]
    return min(leads, key=abs, default=None)
