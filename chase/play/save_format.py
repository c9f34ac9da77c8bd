"""A game's parts as JSON, and back. The names here are the save format."""

from fractions import Fraction
from functools import cache
from typing import Any

from cattrs import Converter
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from chase.engine.node import Kind
from chase.engine.state import Dropped, RunnerState, Stage, Status
from chase.engine.track import Track
from chase.engine.units import SECOND, feet, units
from chase.play.record import ActionRecord, Event
from chase.scenario import limits
from chase.scenario.reading import Reader
from chase.scenario.writing import to_table
from rules.figures import Number

Json = dict[str, Any]


def _number(value: Number) -> int | str:
    return int(value) if value.denominator == 1 else str(value)


def _fraction(value: object) -> Fraction:
    if not isinstance(value, int | str) or "e" in str(value).lower():
        raise ValueError("not a whole number or a fraction")
    return Fraction(value)


def _state(state: RunnerState) -> Json:
    """Distances are in feet, so that the engine's unit is no part of the format."""
    usual = RunnerState._field_defaults
    stored = {key: value for key, value in state._asdict().items() if value != usual.get(key, -1)}
    if state.offset:
        stored["offset"] = _number(feet(state.offset))
    # Progress counts actions at a door or a finish, and those are far below one step of a climb.
    if state.progress > limits.WAITING_ACTIONS:
        stored["climbed"] = _number(feet(stored.pop("progress")))
    return stored


def _read_state(stored: Json, _: object) -> RunnerState:
    readers: Json = {"stage": Stage, "dropped": Dropped, "status": Status}
    readers |= dict.fromkeys(("seen", "prone"), bool)
    readers |= dict.fromkeys(("offset", "climbed"), lambda far: units(_fraction(far)))
    values = {key: readers.get(key, int)(value) for key, value in stored.items()}
    return RunnerState(**{"progress" if key == "climbed" else key: v for key, v in values.items()})


@cache
def converter() -> Converter:
    made = Converter(omit_if_default=True, unstruct_collection_overrides={frozenset: sorted})
    made.register_unstructure_hook(Number, _number)
    made.register_structure_hook(Number, lambda value, _: _fraction(value))
    made.register_unstructure_hook(RunnerState, _state)
    made.register_structure_hook(RunnerState, _read_state)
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
    """The scenario goes with the first event, and with any that changes it."""
    stored: Json = converter().unstructure(event)
    del stored["track"]
    if before is None or before.track is not event.track:
        stored["scenario"] = to_table(event.scenario)
    return stored


def decode(stored: Json, before: Event | None) -> Event:
    if before is None or "scenario" in stored:
        reader = Reader()
        track = Track(reader.scenario(stored["scenario"]))
        if reader.faults:
            raise ValueError(str(reader.faults[0]))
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
    if event.deed:
        places += [event.deed.node, *event.deed.routes]
    return (
        len(chase.states) == len(chase.taken) == len(chase.trails) == count
        and all(runner is None or 0 <= runner < count for runner in runners)
        and all(0 <= place < len(nodes) for place in places)
        and all(nodes[entry].route for entry in routes)
        and all(_stands(state, event.track) for state in chase.states)
        and (event.deed is None or (event.runner is not None and bool(event.path)))
    )


def _stands(state: RunnerState, track: Track) -> bool:
    node = track[state.node]
    in_gap = not state.stage or node.kind is Kind.GAP
    return in_gap and 0 <= state.offset <= node.length and min(state.stall, state.progress) >= 0
