"""Reading the events of a save in format 1 as those of format 2."""

from attrs import evolve

from chase.engine.actions.running import FLAT_OUT
from chase.engine.actions.swimming import SWIM, SWIM_HARD, SWIM_STEADY
from chase.engine.node import Kind
from chase.engine.state import ChaseState
from chase.play.record import Correction, Event, RollRecord
from chase.play.save_format import Json, decode
from chase.scenario.model import Side

_SWIMMING = {"run": SWIM, "careful": SWIM_STEADY, "flat-out": SWIM_HARD}


def from_format_1(stored: Json, seating: Json, earlier: list[Event]) -> Event:
    """Convert one event. Format 1 had no ids: `rewinds` counted the events taken back."""
    event = decode(_with_new_keys(stored), earlier[-1] if earlier else None)
    event = evolve(event, chase=_with_items(event, stored, seating, earlier))
    if action := event.action:
        node = event.track[action.node]
        if node.kind is Kind.WATER or (node.flooded and not action.summary):
            event = evolve(
                event, action=evolve(action, kind=_SWIMMING.get(action.kind.name, action.kind))
            )
    correction = None
    if rewinds := stored.get("rewinds"):
        # A note written later can have pushed the action further back than the count says.
        counted = len(earlier) - rewinds
        actions = (n for n in range(counted, 0, -1) if earlier[n].action)
        fitting = (n for n in actions if _bare(earlier[n - 1]) == _bare(event))
        correction = Correction(next(fitting, counted))
    return evolve(
        event,
        id=len(earlier),
        rolls=tuple(evolve(roll, at_contact=_at_contact(event, roll)) for roll in event.rolls),
        correction=correction,
        automatic=bool(event.action and earlier and earlier[-1].correction),
    )


def _with_new_keys(stored: Json) -> Json:
    states, *rest = stored["chase"]
    states = [{"worked" if k == "progress" else k: v for k, v in each.items()} for each in states]
    renamed = {"chase": [states, *rest, []]}
    if action := stored.get("deed"):
        return stored | renamed | {"action": action | {"kind": action["act"]}}
    return stored | renamed


def _with_items(event: Event, stored: Json, seating: Json, earlier: list[Event]) -> ChaseState:
    """Format 1 listed a solo player's things once, and named each in the event that spent it."""
    if not (items := list(seating.get("kit", ()))):
        return event.chase
    hero = event.scenario.on(Side(seating.get("side", Side.QUARRY)))[0]
    if earlier:
        items = list(earlier[-1].chase.states[hero].resources.items)
    if stored.get("spent") in items:
        items.remove(stored["spent"])
    return event.chase.with_state(hero, event.chase.states[hero].having(items=tuple(items)))


def _bare(event: Event) -> ChaseState:
    return event.chase._replace(states=tuple(s.having(items=()) for s in event.chase.states))


def _at_contact(event: Event, roll: RollRecord) -> bool:
    """A move's only Perception roll is the first of a flat-out run. Any other is a search."""
    if roll.check.name != "perception":
        return roll.check.name == "dodge"
    runs = event.action is not None and event.action.kind is FLAT_OUT and roll is event.rolls[0]
    return not runs or any(term.reason == "cover" for term in roll.check.terms)
