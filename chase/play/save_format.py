"""A game's parts as JSON, and back. The names here are the save format."""

from fractions import Fraction
from functools import cache
from typing import Any

from cattrs import Converter
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from chase.engine.action import ActionKind
from chase.engine.actions import action_kinds
from chase.engine.encounters import UNTIL_FREED
from chase.engine.node import Kind
from chase.engine.state import Activity, Ongoing, Pending, Position, Resources, RunnerState, Status
from chase.engine.track import Track
from chase.engine.units import SECOND, feet, units
from chase.play.record import ActionRecord, Event
from chase.scenario.model import Scenario
from chase.scenario.reading import Reader
from chase.scenario.sheet_values import SPEED_CHANGE
from chase.scenario.values import printable
from chase.scenario.writing import to_table
from rules.figures import Number

Json = dict[str, Any]


def _number(value: Number) -> int | str:
    return int(value) if value.denominator == 1 else str(value)


def _fraction(value: object) -> Fraction:
    if not isinstance(value, int | str) or "e" in str(value).lower():
        raise ValueError("not a whole number or a fraction")
    return Fraction(value)


_PARTS = {"position": Position, "activity": Activity, "resources": Resources}
_DISTANCES = ("offset", "climbed", "stamina")


def _state(state: RunnerState) -> Json:
    """A runner's state as one flat table, with its distances in feet."""
    stored: Json = {} if state.status is Status.RUNNING else {"status": state.status}
    for part in state[:3]:
        for key, value in part._asdict().items():
            if value != part._field_defaults.get(key, -1):
                stored[key] = _number(feet(value)) if key in _DISTANCES else value
    return stored


def _read_state(stored: Json, _: object) -> RunnerState:
    def read(key: str, shape: Any) -> Any:
        if key in _DISTANCES:
            return units(_fraction(stored[key]))
        return converter().structure(stored[key], shape)

    parts = {
        name: part(
            **{k: read(k, shape) for k, shape in part.__annotations__.items() if k in stored}
        )
        for name, part in _PARTS.items()
    }
    return RunnerState(**parts, status=Status(stored.get("status", Status.RUNNING)))


@cache
def converter() -> Converter:
    made = Converter(omit_if_default=True, unstruct_collection_overrides={frozenset: sorted})
    made.register_unstructure_hook(Number, _number)
    made.register_structure_hook(Number, lambda value, _: _fraction(value))
    made.register_unstructure_hook(RunnerState, _state)
    made.register_structure_hook(RunnerState, _read_state)
    made.register_unstructure_hook(ActionKind, lambda kind: kind.name)
    made.register_structure_hook(ActionKind, lambda name, _: action_kinds()[name])
    distance = override(
        unstruct_hook=lambda far: _number(feet(far)),
        struct_hook=lambda far, _: units(_fraction(far)),
    )
    time = override(
        unstruct_hook=lambda ticks: _number(Fraction(ticks, SECOND)),
        struct_hook=lambda seconds, _: round(_fraction(seconds) * SECOND),
    )
    track = override(unstruct_hook=lambda _: None, struct_hook=lambda track, _: track)
    own: dict[type, Any] = {
        ActionRecord: {"distance": distance, "safe": distance},
        Event: {"time": time, "track": track},
    }
    for shape, keys in own.items():
        writer: Any = make_dict_unstructure_fn(shape, made, _cattrs_omit_if_default=True, **keys)
        made.register_unstructure_hook(shape, writer)
        made.register_structure_hook(shape, make_dict_structure_fn(shape, made, **keys))
    return made


def encode(event: Event, before: Event | None) -> Json:
    """An event as JSON. It includes the scenario if it is the first, or changes it."""
    stored: Json = converter().unstructure(event)
    del stored["track"]
    if before is None or before.track is not event.track:
        stored["scenario"] = to_table(event.scenario)
    return stored


def stored_scenario(table: Json) -> Scenario:
    """The scenario that `to_table` wrote. Raises ValueError."""
    reader = Reader()
    scenario = reader.scenario(table)
    if reader.faults:
        raise ValueError(str(reader.faults[0]))
    return scenario


def decode(stored: Json, before: Event | None) -> Event:
    """The event that `encode` wrote, given the event before it."""
    if before is None or "scenario" in stored:
        track = Track(stored_scenario(stored["scenario"]))
    else:
        track = before.track
    event = converter().structure(stored | {"track": track}, Event)
    if not _sound(event):
        raise ValueError("an event does not fit its scenario")
    return event


def _sound(event: Event) -> bool:
    chase, nodes, count = event.chase, event.track.nodes, len(event.scenario.runners)
    runners = [event.runner, *(rolled.runner for rolled in event.rolls)]
    runners += [who for verdict in event.verdicts for who in (verdict.runner, verdict.by)]
    routes = [entry for trail in chase.trails for entry in trail]
    places = [*event.path, *chase.marks, *routes, *(state.node for state in chase.states)]
    if event.action:
        runners.append(event.action.target)
        places += [event.action.node, *event.action.routes]
    return (
        len(chase.states) == len(chase.taken) == len(chase.trails) == count
        and all(runner is None or 0 <= runner < count for runner in runners)
        and all(0 <= place < len(nodes) for place in places)
        and all(nodes[entry].route for entry in routes)
        and all(_stands(state, event.track) for state in chase.states)
        and all(_has_sound_resources(state.resources, event.track) for state in chase.states)
        and _bonds_hold(event)
        and (event.contact is None or (event.contact.held or 0) >= UNTIL_FREED)
        and (event.action is None or (event.runner is not None and bool(event.path)))
    )


def _stands(state: RunnerState, track: Track) -> bool:
    node = track[state.node]
    in_gap = not state.position.stage or node.kind is Kind.GAP
    counts = (
        state.activity.stall,
        state.activity.worked,
        state.activity.worked_back,
        state.position.climbed,
    )
    has_items = all(action_kinds()[name].item for name in state.resources.items)
    return in_gap and has_items and 0 <= state.offset <= node.length and min(counts) >= 0


def _has_sound_resources(has: Resources, track: Track) -> bool:
    def can_be_faced(pending: Pending) -> bool:
        source = track.scenario.runners[track.numbers[pending.source]]
        powers = [power.name for power in source.powers]
        return pending.power in powers if pending.power else bool(source.horror_factor)

    def is_sound(effect: Ongoing) -> bool:
        places = (at for at in (effect.boosted_at, effect.held_door) if at is not None)
        return (
            effect.name == printable(effect.name)
            and (not effect.spd or effect.spd == SPEED_CHANGE.read(effect.spd))
            and all(count is None or count > 0 for count in (effect.left, effect.fly))
            and all(0 <= place < len(track.nodes) for place in places)
        )

    sound = all(map(can_be_faced, has.pending)) and all(map(is_sound, has.ongoing))
    return sound and min(has.stamina or 0, has.wind or 0) >= 0


def _bonds_hold(event: Event) -> bool:
    """Check a saved state: only foes hold a runner, and only one friend carries it."""
    states, sheets, numbers = event.chase.states, event.scenario.runners, event.track.numbers
    carried = []
    for sheet, state in zip(sheets, states, strict=True):
        holder, friend = state.activity.holder, state.resources.carrying
        if holder and sheets[numbers[holder]].side is sheet.side:
            return False
        if state.activity.until_freed and not holder:
            return False
        if friend:
            carried.append(number := numbers[friend])
            if sheets[number].side is not sheet.side or states[number].resources.carrying:
                return False
    aloft = {number for number, state in enumerate(states) if state.status is Status.CARRIED}
    return len(carried) == len(set(carried)) and aloft <= set(carried)
