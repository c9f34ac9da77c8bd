"""Spending an action on a friend: helping it up, boosting it, or lending it strength."""

from collections.abc import Iterator

from attrs import frozen

from chase.engine.action import ActionKind, Choice, Situation, staying
from chase.engine.course import BOOST as BOOST_FEET
from chase.engine.effects import Begin
from chase.engine.nearness import within_reach
from chase.engine.node import OBSTACLES, Kind
from chase.engine.passage import Means, ways_past
from chase.engine.state import Ongoing, RunnerState, Stage, Status
from rules.bts.strength import might


@frozen
class _StandUp:
    runner: int

    def applied_to(self, state: RunnerState) -> RunnerState:
        return state.doing(prone=False)


def _help_up(situation: Situation) -> Iterator[Choice]:
    for friend, its in situation.within_reach().items():
        if its.status is Status.RUNNING and its.activity.prone:
            yield staying(HELP_UP, situation.state, _StandUp(friend), target=friend)


def _boost(situation: Situation) -> Iterator[Choice]:
    track, marks, own = situation.referee.track, situation.chase.marks, situation.state
    for friend, its in situation.friends().items():
        node = track[its.node]
        boosted = any(effect.boosted_at == node.index for effect in its.resources.ongoing)
        if its.status is not Status.RUNNING or node.kind not in OBSTACLES or boosted:
            continue
        has_wall = its.position.stage is Stage.UP or (node.jump.height and not its.position.stage)
        foot, top = its.placed(climbed=0), its.at(node.next[0])
        near = any(within_reach(track, own, place, marks) for place in (foot, top))
        if has_wall and near and own.ready and not own.position.climbed:
            lift = Begin(friend, Ongoing("Boosted", boosted_at=node.index))
            yield staying(BOOST, own, lift, target=friend)._replace(node=node.index)


def _lend(situation: Situation) -> Iterator[Choice]:
    referee, chase, runner, *_ = situation
    sheet = referee.runners[runner]
    for friend, its in situation.within_reach().items():
        node, course = referee.track[its.node], referee.course(chase, friend)
        shut = node.kind is Kind.DOOR and not course.unbarred(node, chase.marks)
        forcing = shut and not ways_past(course, node, its.resources.dropped)[Means.FORCE]
        if its.status is Status.RUNNING and (forcing or its.activity.held):
            lent = Begin(friend, Ongoing(f"Helped by {sheet.name}", 1, lent=might(sheet)))
            yield staying(LEND, situation.state, lent, target=friend)


HELP_UP = ActionKind(
    name="help-up",
    label="Help $target up",
    rule="A friend within 10 ft who is down is set on its feet, and keeps its own next action.",
    key="u",
    pose="reach",
    offer=_help_up,
    urgent=True,
    catches=False,
)
BOOST = ActionKind(
    name="boost",
    label="Boost $target",
    rule="From the foot or the top of a barrier, a ledge or a gap’s wall, a runner can make it"
    f" {BOOST_FEET} ft lower for a friend’s next try.",
    key="b",
    pose="boost",
    offer=_boost,
    catches=False,
)
LEND = ActionKind(
    name="lend",
    label="Lend $target your strength",
    rule="A friend within 10 ft adds half of its own P.S. to a runner’s next contest of strength.",
    key="l",
    pose="shove",
    offer=_lend,
    catches=False,
)
