"""One moment of a chase as one viewer may see it. Widgets get this, and never more."""

from attrs import frozen

from chase.engine.state import Chase
from chase.engine.track import Track
from chase.play.record import Event


@frozen
class Sight:
    track: Track
    chase: Chase
    runners: tuple[int, ...]
    """The runners that may be shown."""
    nodes: frozenset[int]
    """The parts of the track that may be shown."""
    gm: bool = True
    """Whether notes and odds may be shown."""


def whole(event: Event) -> Sight:
    everyone = tuple(range(len(event.chase.states)))
    return Sight(event.track, event.chase, everyone, frozenset(range(len(event.track.nodes))))
