"""Throwing half a brick."""

from collections.abc import Iterator

from chase.engine.action import ActionKind, Choice, Situation, staying
from chase.engine.effects import LoseActions


def _offer(situation: Situation) -> Iterator[Choice | str]:
    foes = situation.referee.foes_of(situation.runner)
    if not (seen := [foe for foe in foes if foe in situation.in_sight]):
        yield "You cannot hit what you cannot see."
    for foe in seen:
        yield staying(HALF_BRICK, situation.state, LoseActions(foe, 1), target=foe)


HALF_BRICK = ActionKind(
    name="stone",
    label="Throw half a brick at $target",
    rule="A foe in sight loses its next action.",
    key="r",
    pose="grab",
    offer=_offer,
    item="Half a brick",
    free=True,
)
