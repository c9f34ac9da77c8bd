"""Holding a door shut against the other side."""

from collections.abc import Iterator
from itertools import count, takewhile

from chase.engine.action import ActionKind, Choice, Situation, staying
from chase.engine.effects import Begin
from chase.engine.nearness import REACH
from chase.engine.node import OBSTACLES, Kind
from chase.engine.state import HOLDING_DOOR, Ongoing
from rules.bts.strength import might

HOLDING = Ongoing(HOLDING_DOOR, 1)


def _offer(situation: Situation) -> Iterator[Choice]:
    referee, chase, runner, *_ = situation
    behind = referee.track.way_back(situation.state, REACH) if situation.state.free else ()
    door = next((n for n in behind if n.kind is Kind.DOOR or n.kind in OBSTACLES), None)
    if door is None or door.kind is not Kind.DOOR:
        return
    shut = Ongoing("", held_door=door.index, holder_might=might(referee.runners[runner]))
    lets_go, effects = referee.turn_of(runner, chase.taken[runner] + 1), []
    for foe in referee.in_play(chase, referee.foes_of(runner)):
        # The hold is kept with each foe, for as many actions as it has before the holder's next.
        turns = (referee.turn_of(foe, taken) for taken in count(chase.taken[foe]))
        if tries := len(list(takewhile(lets_go.__gt__, turns))):
            effects.append(Begin(foe, shut._replace(left=tries)))
    holding = Begin(runner, HOLDING)
    yield staying(HOLD_DOOR, situation.state, holding, *effects)._replace(node=door.index)


HOLD_DOOR = ActionKind(
    name="hold-door",
    label="Hold $place",
    rule="While a runner spends its actions holding a door, each foe must win a contest of strength"
    " to pass, with one try an action. A second holder adds half of its P.S.",
    key="h",
    pose="brace",
    offer=_offer,
    catches=False,
    noisy=False,
)
