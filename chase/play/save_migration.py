"""Reading the events of a save in format 1 as those of format 2."""

from attrs import evolve

from chase.play.record import Correction, Event, RollRecord
from chase.play.save_format import Json
from chase.scenario.model import Act


def from_format_1(event: Event, stored: Json, earlier: list[Event]) -> Event:
    """Format 1 had no ids: a changed roll counted the events that it took back, as `rewinds`."""
    correction = None
    if rewinds := stored.get("rewinds"):
        # A note written later can have pushed the action further back than the count says.
        counted = len(earlier) - rewinds
        actions = (n for n in range(counted, 0, -1) if earlier[n].deed)
        fitting = (n for n in actions if earlier[n - 1].chase == event.chase)
        correction = Correction(next(fitting, counted))
    return evolve(
        event,
        id=len(earlier),
        rolls=tuple(evolve(roll, at_contact=_at_contact(event, roll)) for roll in event.rolls),
        correction=correction,
        automatic=bool(event.deed and earlier and earlier[-1].correction),
    )


def _at_contact(event: Event, roll: RollRecord) -> bool:
    """A move's only Perception roll is the first of a flat-out run. Any other is a search."""
    if roll.check.name != "perception":
        return roll.check.name == "dodge"
    runs = event.deed is not None and event.deed.act is Act.FLAT_OUT and roll is event.rolls[0]
    return not runs or any(term.reason == "cover" for term in roll.check.terms)
