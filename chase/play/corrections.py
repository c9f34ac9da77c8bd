"""What a changed roll takes back, and which of those choices, dice and rulings still apply."""

from collections.abc import Sequence
from itertools import pairwise

from attrs import evolve

from chase.engine.effects import Cause, Step, Verdict
from chase.engine.ending import settle
from chase.engine.referee import Referee
from chase.engine.state import IN_PLAY, ChaseState, RunnerState, Status
from chase.engine.track import Track
from chase.play.dice import free_action_number
from chase.play.record import Event
from chase.play.renumbering import renumbered


def story(events: Sequence[Event]) -> list[int]:
    """The positions of the events that stand, in the order in which they are told.

    A correction takes back actions and rulings, but never a note or another correction.
    """
    numbers: list[int] = []
    positions: dict[int, int] = {}
    stranded: set[int] = set()
    for number, event in enumerate(events):
        positions[event.id] = number
        if event.correction:
            since = positions[event.correction.event]
            numbers = [n for n in numbers if n < since or events[n].correction or events[n].is_note]
            stranded.update(n for n in numbers if n >= since)
        numbers.append(number)
    if stranded:
        # Each goes back to its own moment among the actions that were played again.
        numbers.sort(key=lambda n: (sum(events[n].chase.taken), n in stranded))
    return numbers


def taken_back(events: Sequence[Event]) -> list[tuple[Event, Event]]:
    """Each event that no longer stands, after the one that led to it, with its dice corrected."""
    standing = {events[number].id for number in story(events)}
    corrected = {e.correction.event: e.correction.rolls for e in events if e.correction}
    latest = {event.id: event for event in events}
    return [
        (before, evolve(event, rolls=corrected.get(event.id) or event.rolls))
        for before, event in pairwise(events)
        if event.id not in standing and latest[event.id] is event
    ]


def earlier_tries(
    past: Sequence[tuple[Event, Event]], now: Event, runner: int
) -> list[tuple[RunnerState, Event]]:
    """The taken-back versions of a runner's next action, latest first, each with its start."""
    name, taken = now.scenario.runners[runner].name, now.chase.taken[runner]
    return [
        (before.chase.states[event.runner], event)
        for before, event in reversed(past)
        if event.action
        and event.runner is not None
        and event.scenario.runners[event.runner].name == name
        and before.chase.taken[event.runner] == taken
    ]


def others_wait(past: Sequence[tuple[Event, Event]], now: Event, runner: int) -> bool:
    """Whether a taken-back ruling, or another runner's action, still lies ahead."""
    states = now.chase.states
    others = (n for n, state in enumerate(states) if n != runner and state.status in IN_PLAY)
    # A free action does not move a runner's clock, so one that was played again is still listed.
    return any(not event.action and event.time > now.time for _, event in past) or any(
        not (event.action and event.action.kind.free)
        or free_action_number([start]) == free_action_number([states[other]])
        for other in others
        for start, event in earlier_tries(past, now, other)
    )


def is_due(ruling: Event, now: Event, referee: Referee) -> bool:
    """Whether play has come back to the moment of a taken-back ruling."""
    runner = referee.acting(now.chase)
    if now.time > ruling.time or runner is None:
        return now.time == ruling.time
    taken, same = now.chase.taken[runner], ruling.scenario.named(now.scenario.runners[runner].name)
    starts = referee.turn_of(runner, taken).time
    if starts == ruling.time:
        return same is not None and taken >= ruling.chase.taken[same]
    return starts > ruling.time


def ruled_again(before: Event, ruling: Event, now: Event, referee: Referee) -> Event | None:
    """Apply a taken-back ruling to the chase as it is now. `referee` is for its track."""
    if now.scenario != before.scenario:
        return None
    was, chase = (_on_track(event, ruling.track) for event in (before, now))
    judged = {who for verdict in ruling.verdicts for who in (verdict.runner, verdict.by)}
    rows, verdicts = [], []
    for runner, sheet in enumerate(ruling.scenario.runners):
        new, taken = ruling.chase.states[runner], ruling.chase.taken[runner]
        trail = ruling.chase.trails[runner]
        if (n := before.scenario.named(sheet.name)) is not None:
            old, state = was.states[n], chase.states[n]
            if runner == ruling.runner and old.status is not state.status:
                return None
            new = new._replace(status=old.status) if runner in judged else new
            new = _changed(state, old, new, sheet.hp)
            taken = max(taken, chase.taken[n]) if taken != was.taken[n] else chase.taken[n]
            trail = trail if trail != was.trails[n] else chase.trails[n]
            if state.resources.hp and not new.resources.hp:
                verdicts.append(Verdict(runner, Status.OUT, Cause.HURT))
        rows.append((new, taken, trail))
    states, clocks, trails = zip(*rows, strict=True)
    step = Step(chase._replace(states=states, taken=clocks, trails=trails))
    for verdict in (*verdicts, *(v for v in ruling.verdicts if v.cause is Cause.RULED)):
        step = step.with_effects(verdict)
    step = settle(referee, step)
    return evolve(ruling, chase=step.chase, verdicts=step.verdicts, time=now.time, automatic=True)


def _changed(state: RunnerState, old: RunnerState, new: RunnerState, hp: int | None) -> RunnerState:
    """`state`, with whatever made `old` into `new` done to it."""
    if new.position != old.position:
        state = state.doing(worked=new.activity.worked)._replace(position=new.position)
    doing, having = (
        {key: value for key, was, value in zip(b._fields, a, b, strict=True) if value != was}
        for a, b in ((old.activity, new.activity), (old.resources, new.resources))
    )
    if "holder" in doing:
        doing["until_freed"] = new.activity.until_freed
    if (more := new.activity.stall - old.activity.stall) > 0:
        doing["stall"] = state.activity.stall + more
    if "hp" in having and hp:
        now, before, after = (each.resources.hp or 0 for each in (state, old, new))
        having["hp"] = max(0, min(hp, now + after - before))
    status = state.status if new.status is old.status else new.status
    return state.doing(**doing).having(**having)._replace(status=status)


def _on_track(event: Event, track: Track) -> ChaseState:
    """Renumber an event's chase state for a track with one piece changed or added."""
    old, new = ([(n.kind, n.name, n.length) for n in t.nodes] for t in (event.track, track))
    first = in_common(old, new)
    removed = len(old) - first - in_common(old[first:][::-1], new[first:][::-1])
    return renumbered(event.chase, event.track, track, first, removed)


def in_common(one: Sequence[object], other: Sequence[object]) -> int:
    """The length of the run of identical items that both lists begin with."""
    differing = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
