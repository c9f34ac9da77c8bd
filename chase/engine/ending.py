"""The endings that need no contact: reaching a finish, outrunning the pursuit, being cornered."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from chase.engine.actions.waiting import leaving
from chase.engine.bonds import keep_bonds
from chase.engine.effects import Cause, Effect, Leave, Step, Verdict, capture
from chase.engine.lineup import Lineup, Prospects, Turn
from chase.engine.state import IN_PLAY, Status


def settle(lineup: Lineup, step: Step, *, pursuers_acted: bool = False) -> Step:
    """The step with every escape and catch that now follows without contact.

    A lead ends a chase only once every pursuer that acts at this moment has acted.
    """
    step = keep_bonds(lineup, step)
    chase = step.chase
    in_play = {
        runner: lineup.prospects(lineup.whereabouts(runner, state, chase.marks))
        for runner, state in enumerate(chase.states)
        if state.status in IN_PLAY
    }
    outrun = lineup.outrun(chase) if pursuers_acted else ()
    step = step.with_effects(*endings(lineup, in_play, outrun, partial(lineup.gap, chase)))
    turns = lineup.turns(chase := step.chase)
    for _, _, runner in list(turns):
        away = leaving(lineup.courses[runner], chase.states[runner], chase.marks)
        if away and not acting_before(turns, runner):
            step = step.with_effects(Verdict(runner, Status.ESCAPED, Cause.FINISHED))
            turns = lineup.turns(step.chase)
    return keep_bonds(lineup, step)


def acting_before(turns: Sequence[Turn], quarry: int) -> list[int]:
    """Who must act before a quarry that is leaving has got away. The quarry wins a tie."""
    away = next(turn.time for turn in turns if turn.runner == quarry)
    return [turn.runner for turn in turns if turn.time < away]


def endings(
    lineup: Lineup,
    in_play: Mapping[int, Prospects],
    outrun: Collection[tuple[int, int]],
    gap: Callable[[int, int], int],
) -> list[Effect]:
    """What becomes of each quarry that no pursuer can follow, or that has outrun them all.

    `outrun` and `gap` go by (pursuer, quarry). One catch can free the rest, so after each ending
    everyone is looked at again.
    """
    left, effects = dict(in_play), list[Effect]()

    def verdict_on(quarry: int) -> Verdict | None:
        own, pursuers = left[quarry], [p for p in lineup.pursuers if p in left]
        if any(left[pursuer].ahead & own.ahead for pursuer in pursuers):
            clear = own.has_refuge and all((pursuer, quarry) in outrun for pursuer in pursuers)
            return Verdict(quarry, Status.ESCAPED, Cause.OUTRAN) if clear else None
        if own.hiding:
            return Verdict(quarry, Status.ESCAPED, Cause.MISSED)
        able = [pursuer for pursuer in pursuers if left[pursuer].anywhere & own.ahead]
        if own.has_refuge or not able:
            return Verdict(quarry, Status.ESCAPED, Cause.CUT_OFF)
        nearest = min(able, key=lambda p: abs(gap(p, quarry))) if able[1:] else able[0]
        return Verdict(quarry, Status.CAUGHT, Cause.CORNERED, nearest)

    while verdict := next(filter(None, (verdict_on(q) for q in lineup.quarry if q in left)), None):
        found = capture(lineup.scenario, verdict) if verdict.status is Status.CAUGHT else (verdict,)
        effects += found
        for effect in found:
            if isinstance(effect, Verdict | Leave):
                del left[effect.runner]
    return effects
