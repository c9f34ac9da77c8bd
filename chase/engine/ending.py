"""The ends that need no contact: getting away, getting clear, and being cornered."""

from chase.engine.lineup import Lineup
from chase.engine.state import ChangedPieces, RunnerState, Status
from chase.engine.units import units
from chase.engine.verdict import Cause, Step, Verdict
from rules.pace import MELEE


def settle(lineup: Lineup, step: Step, *, pursuer_acted: bool = False) -> Step:
    """Every verdict that now follows. One catch can free the rest, so it goes round again."""
    while verdict := _next_verdict(lineup, step, pursuer_acted):
        step = (
            caught(lineup, step, verdict)
            if verdict.status is Status.CAUGHT
            else step.ruled(verdict)
        )
    return step


def caught(lineup: Lineup, step: Step, verdict: Verdict) -> Step:
    """A pursuer leaves the chase with its catch; a relentless one loses a melee."""
    step, pursuer = step.ruled(verdict), verdict.by
    assert pursuer is not None
    if pause := pause_over_catch(lineup, pursuer):
        return step.stalled(pursuer, pause)
    gone = step.chase.states[pursuer]._replace(status=Status.GONE)
    return step._replace(chase=step.chase.with_state(pursuer, gone))


def pause_over_catch(lineup: Lineup, pursuer: int) -> int:
    """The actions that a catch costs a relentless pursuer; 0 for one that does not go on."""
    return lineup.courses[pursuer].lost(MELEE) if lineup.runners[pursuer].relentless else 0


def can_corner(
    lineup: Lineup,
    pursuer: int,
    at: RunnerState,
    quarry: int,
    prey: RunnerState,
    marks: ChangedPieces,
) -> bool:
    """Whether the pursuer could get to the quarry, even by going back."""
    return bool(lineup.access[pursuer].anywhere(at.node, marks) & lineup.goes(quarry, prey, marks))


def outruns(lineup: Lineup, lead: int) -> bool:
    """Whether this lead over the nearest pursuer ends the chase. It may be an array of leads."""
    gap = lineup.scenario.escape_gap
    return gap is not None and lead >= units(gap)


def _next_verdict(lineup: Lineup, step: Step, pursuer_acted: bool) -> Verdict | None:
    chase = step.chase
    pursuers = lineup.in_play(chase, lineup.pursuers)
    for quarry in lineup.in_play(chase, lineup.quarry):
        if verdict := _beyond_reach(lineup, step, quarry, pursuers):
            return verdict
        if pursuer_acted and _outran(lineup, step, quarry, pursuers):
            return Verdict(quarry, Status.ESCAPED, Cause.OUTRAN)
    turns = lineup.turns(chase)
    if turns and turns[0].rank == 0:
        return Verdict(turns[0].runner, Status.ESCAPED, Cause.FINISHED)
    return None


def _beyond_reach(lineup: Lineup, step: Step, quarry: int, pursuers: list[int]) -> Verdict | None:
    states, marks = step.chase.states, step.chase.marks
    prey, access = states[quarry], lineup.access
    if any(lineup.threatens(p, states[p], quarry, prey, marks) for p in pursuers):
        return None
    if prey.status is Status.HIDING:
        return Verdict(quarry, Status.ESCAPED, Cause.MISSED)
    if not access[quarry].has_refuge(prey, marks):
        able = [p for p in pursuers if can_corner(lineup, p, states[p], quarry, prey, marks)]
        if able:
            nearest = min(able, key=lambda p: lineup.apart(step.chase, p, quarry))
            return Verdict(quarry, Status.CAUGHT, Cause.CORNERED, nearest)
    return Verdict(quarry, Status.ESCAPED, Cause.CUT_OFF)


def _outran(lineup: Lineup, step: Step, quarry: int, pursuers: list[int]) -> bool:
    chase = step.chase
    clear = all(outruns(lineup, lineup.lead(chase, quarry, pursuer)) for pursuer in pursuers)
    return clear and lineup.access[quarry].has_refuge(chase.states[quarry], chase.marks)
