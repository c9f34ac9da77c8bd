"""Saying that a runner will stay at the finish until the others come."""

from collections.abc import Iterator

from chase.engine.action import ActionKind, Choice, Situation, staying
from chase.engine.actions.waiting import leaving
from chase.engine.roll_tree import leaves


def _offer(situation: Situation) -> Iterator[Choice]:
    """Offer to wait, if one of the runner's moves would now take it out of the chase."""
    referee, chase, runner, *_ = situation
    if situation.state.ready and referee.in_play(chase, referee.friends_of(runner)):
        ends = (end for choice in referee.choices(chase, runner) for _, end in leaves(choice.tree))
        if any(leaving(situation.course, end.state, chase.marks) for end in ends):
            yield staying(WAIT_FOR_OTHERS, situation.state.having(waits=True))


WAIT_FOR_OTHERS = ActionKind(
    name="wait-for-others",
    label="Wait for the others",
    rule="A runner may stay at a finish instead of leaving. It can be caught there. Everyone who is"
    " waiting leaves together on the word.",
    key="w",
    offer=_offer,
    urgent=True,
    free=True,
    noisy=False,
)
