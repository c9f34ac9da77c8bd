"""Runners that are tied to one another: a carried friend, and a quarry in a pursuer's hold."""

from chase.engine.actions.carrying import PutDown
from chase.engine.effects import Cause, Release, Step, Verdict
from chase.engine.lineup import Lineup
from chase.engine.state import IN_PLAY, Status


def keep_bonds(lineup: Lineup, step: Step) -> Step:
    """The step with each carried friend where its carrier is, and no hold without a holder."""
    numbers = lineup.track.numbers
    for runner, state in enumerate(step.chase.states):
        if state.resources.carrying:
            step = _with_carrier(lineup, step, runner, numbers[state.resources.carrying])
        holder = numbers.get(state.activity.holder)
        if holder is not None and step.chase.states[holder].status is not Status.RUNNING:
            step = step.with_effects(Release(runner))
    return step


def _with_carrier(lineup: Lineup, step: Step, carrier: int, friend: int) -> Step:
    chase = step.chase
    own, its = chase.states[carrier], chase.states[friend]
    if its.status is own.status and own.status not in IN_PLAY:
        return step
    # These come only of a ruling: the friend is set free or taken out, or a quarry's carrier is.
    parted = its.status in (Status.RUNNING, Status.GONE)
    if parted or (own.status is Status.GONE and lineup.courses[carrier].flees):
        step = step._replace(chase=chase.with_state(carrier, own.having(carrying="")))
        step = step if parted else step.with_effects(PutDown(friend))
        return step._replace(chase=lineup.rejoined(step.chase, friend, carrier))
    its = its._replace(position=own.position, status=Status.CARRIED)
    trails = (*chase.trails[:friend], chase.trails[carrier], *chase.trails[friend + 1 :])
    step = step._replace(chase=chase.with_state(friend, its)._replace(trails=trails))
    if own.status in IN_PLAY:
        return step
    return step.with_effects(Verdict(friend, own.status, Cause.CARRIED, carrier))
