"""Lighting a flare."""

from collections.abc import Iterator

from chase.engine.action import ActionKind, Choice, Situation, staying
from chase.engine.effects import ChangeTrack
from chase.engine.track import Track
from chase.scenario.model import relit
from rules.conditions import Light


def _offer(situation: Situation) -> Iterator[Choice | str]:
    track = situation.referee.track
    if all(node.conditions.light is Light.DAY for node in track.nodes):
        yield "It is light already."
    else:
        daylight = Track(relit(track.scenario, Light.DAY))
        yield staying(FLARE, situation.state, ChangeTrack(daylight))


FLARE = ActionKind(
    name="flare",
    label="Light a flare",
    rule="Daylight for the rest of a chase, for both of you.",
    key="a",
    pose="cheer",
    offer=_offer,
    item="A flare",
    free=True,
)
