"""Letting go of what is in hand, or of the whole load."""

from collections.abc import Iterator

from attrs import evolve

from chase.engine.action import ActionKind, Choice, Situation, staying
from chase.engine.state import Dropped
from chase.scenario.model import Runner


def _empty_hands(situation: Situation) -> Iterator[Choice]:
    if situation.state.free and _carrying(situation).hands:
        yield staying(DROP_HELD, situation.state.without(Dropped.HELD))


def _drop_load(situation: Situation) -> Iterator[Choice]:
    if situation.state.free and _carrying(situation).load:
        yield staying(DROP_LOAD, situation.state.without(Dropped.LOAD))


def _carrying(situation: Situation) -> Runner:
    return situation.referee.courses[situation.runner].laden(situation.state.resources.dropped)


DROP_HELD = ActionKind(
    name="drop-held",
    label="Empty hands",
    rule="Dropping things takes no action.",
    key="e",
    pose="crouch",
    offer=_empty_hands,
    free=True,
    noisy=False,
)
DROP_LOAD = evolve(
    DROP_HELD, name="drop-load", word="drop-load", label="Drop all", key="d", offer=_drop_load
)
