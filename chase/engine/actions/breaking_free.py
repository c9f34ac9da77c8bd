"""Breaking out of a pursuer's hold, or pulling a friend out of it."""

from collections.abc import Iterator

from chase.engine.action import ActionKind, Choice, Situation, trying
from chase.engine.actions.waiting import losing_one
from chase.engine.effects import Cause, Consequence, Release, Verdict
from chase.engine.passage import contest_for
from chase.engine.roll_tree import Tree, branch
from chase.engine.state import Status
from chase.scenario.model import Outcome
from rules.bts.strength import might


def _break_free(situation: Situation) -> Iterator[Choice]:
    own = situation.state
    if own.activity.held:
        holder = situation.referee.track.numbers[own.activity.holder]
        yield trying(
            BREAK_FREE, losing_one(own), _contest(situation, situation.runner, holder), holder
        )


def _pull_free(situation: Situation) -> Iterator[Choice]:
    numbers = situation.referee.track.numbers
    for friend, its in situation.within_reach().items():
        if its.status is Status.RUNNING and its.activity.held:
            rolls = _contest(situation, friend, numbers[its.activity.holder])
            yield trying(PULL_FREE, situation.state, rolls, friend)


def _contest(situation: Situation, held: int, holder: int) -> Tree[Consequence]:
    check = contest_for(situation.course, might(situation.referee.runners[holder]))
    freed = Verdict(held, Status.RUNNING, Cause.FREED, holder), Release(held), Release(holder, 1)
    return branch(check, Consequence(freed), Consequence(outcome=Outcome.FAILED))


BREAK_FREE = ActionKind(
    name="break-free",
    label="Break free of $target",
    rule="Breaking a hold is a contest of strength. If the holder is beaten, it loses an action.",
    key="f",
    pose="shove",
    offer=_break_free,
    urgent=True,
    catches=False,
)
PULL_FREE = ActionKind(
    name="pull-free",
    label="Pull $target free",
    rule=BREAK_FREE.rule,
    key="f",
    pose="reach",
    offer=_pull_free,
    urgent=True,
    catches=False,
)
