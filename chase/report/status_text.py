"""The words of the status line and the roster: conditions, runners' states and the gap."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from chase.engine.actions.holding_door import HOLDING
from chase.engine.course import Course
from chase.engine.effects import Cause
from chase.engine.node import Kind
from chase.engine.state import IN_PLAY, Stage, Status
from chase.engine.units import feet
from chase.play.gaps import gap
from chase.play.visibility import Sight
from chase.report.formatting import counted, familiar, length
from chase.report.log_entries import ChaseLog
from chase.report.view import POINT_OF_WIND, RosterRow
from chase.scenario.model import Side
from rules.conditions import Weather
from rules.figures import figure

_EARSHOT = 500
_ROUGHLY = {25: 10, 50: 15, 100: 30, 150: 45, 200: 60, 300: 90, 400: 120}
"""The distances in feet that can be told apart by ear, and the same in metres."""
_STAGES = {Stage.DOWN: "climbing down", Stage.BOTTOM: "at the bottom", Stage.UP: "climbing out"}
_DROPPED_OUT = "dropped out"
_STATUSES = {Status.OFFSTAGE: "coming", Status.GONE: _DROPPED_OUT}


def conditions(sight: Sight, runner: int) -> str:
    here = sight.track[sight.chase.states[runner].node].conditions
    return here.light.words + ("" if here.weather is Weather.DRY else f" · {here.weather.words}")


def status_words(sight: Sight, runner: int, metres: bool) -> str:
    """Whatever is out of the ordinary for a runner, in a word or two."""
    if runner not in sight.runners:
        return "unseen"
    state = sight.chase.states[runner]
    if state.status is not Status.RUNNING:
        return _STATUSES.get(state.status, state.status)
    if state.activity.held:
        return f"held ({counted(state.activity.stall)})"
    if state.activity.frozen and sight.shows_sheet(runner):
        return "frozen"
    if sight.shows_sheet(runner) and _held_by(sight, runner):
        return ""  # Its effects say whom it holds, and the held runner's status for how long.
    if state.activity.stall or state.activity.prone:
        return "down" if not state.activity.stall else f"loses {counted(state.owed)}"
    if state.activity.worked_back:
        return "going back"
    kind = sight.track[state.node].kind
    if kind is Kind.BARRIER and state.position.climbed:
        return f"{length(state.position.climbed, metres)} up"
    return _STAGES.get(
        state.position.stage, "swimming" if kind is Kind.WATER and state.offset else ""
    )


def effect_words(sight: Sight, course: Course, runner: int) -> Iterator[str]:
    """The effects on a runner, with the actions that they have left, and what else bears on it."""
    state = sight.chase.states[runner]
    if not sight.shows_sheet(runner) or state.status not in (Status.RUNNING, Status.CARRIED):
        return
    has = state.resources
    if has.wind is not None:
        yield wind_words(has.wind, course.most_wind)
    if has.carrying:
        yield f"carrying {familiar(has.carrying)}"
    yield from (f"holding {familiar(sight.name_of(other))}" for other in _held_by(sight, runner))
    for effect in has.ongoing:
        if effect == HOLDING:
            yield "holding the door"
        elif effect.name:
            yield effect.name if effect.left is None else f"{effect.name} ({counted(effect.left)})"
    if has.waits:
        yield "waiting"
    if has.stamina == 0:
        yield "tired"
    if (share := course.load_share(has.dropped)) < 1 and state.status is not Status.CARRIED:
        yield f"{figure(share)} speed" if share else "overloaded"


def wind_words(left: int, most: int) -> str:
    """The points of wind left and spent, such as `wind ●●○`."""
    return f"wind {POINT_OF_WIND * min(left, most):○<{most}}"


def _held_by(sight: Sight, runner: int) -> list[int]:
    return [
        other
        for other, its in enumerate(sight.chase.states)
        if its.status is Status.RUNNING and sight.track.numbers.get(its.activity.holder) == runner
    ]


def gap_words(sight: Sight, metres: bool) -> str:
    """The gap in a few words, or what can be heard if no foe is in sight."""
    pursuers = [sight.chase.states[p] for p in sight.track.scenario.on(Side.PURSUER)]
    left = [state for state in pursuers if state.status in IN_PLAY]
    if sight.gm and left and all(state.status is Status.OFFSTAGE for state in left):
        return f"head start: {counted(min(state.activity.stall for state in left))}"
    if (found := gap(sight)) is None:
        return _sound(sight, metres)
    words = lead_in_words(found.lead, metres)
    return f"{words}, different routes" if found.other_route else words


def lead_in_words(lead: int, metres: bool) -> str:
    """The quarry's lead, which is below zero when a pursuer has got in front."""
    return f"gap {length(lead, metres)}" if lead >= 0 else f"pursuer {length(-lead, metres)} ahead"


def with_departures(rows: Iterable[RosterRow], log: ChaseLog) -> Iterator[RosterRow]:
    """The rows, with the reason for any runner that left the chase with a catch or for bait."""
    reasons = _departures(log)
    for row in rows:
        first, *others = {reasons.get(runner) for runner in row.runners}
        explained = not others and row.status == _DROPPED_OUT
        yield evolve(row, status=first) if first and explained else row


def _departures(log: ChaseLog) -> dict[int, str]:
    game, reasons = log.game, {}
    gone = {n for n, state in enumerate(game.chase.states) if state.status is Status.GONE}
    for number in game.story if gone else ():
        for verdict in game.events[number].verdicts:
            if verdict.status is Status.CAUGHT and verdict.by in gone:
                reasons[verdict.by] = "made a catch"
            elif verdict.runner in gone:
                reasons[verdict.runner] = "took the bait" if verdict.cause is Cause.BAITED else ""
    return reasons


def _sound(sight: Sight, metres: bool) -> str:
    """Roughly where the nearest unseen foe sounds. One that is lying low makes no sound."""
    states, left, sheets = sight.chase.states, sight.track.left, sight.track.scenario.runners
    running = [n for n, state in enumerate(states) if state.status is Status.RUNNING]
    quiet = {n for n in running if sheets[n].hidden and states[n].resources.unseen}
    noisy = [foe for foe in sight.heard if foe in running and foe not in quiet]
    ours = [n for n in sight.runners if sight.shows_sheet(n)]
    ours = [n for n in ours if states[n].status in IN_PLAY] or ours
    leads = [left(states[foe]) - left(states[runner]) for foe in noisy for runner in ours]
    if not leads:
        return "no one in sight"
    lead = min(leads, key=abs)
    way = "behind" if lead > 0 or (not lead and sight.side is Side.QUARRY) else "ahead"
    if (heard := feet(abs(lead))) > _EARSHOT:
        return f"a sound, far {way}"
    near = min(_ROUGHLY, key=lambda rough: abs(rough - heard))
    return f"a sound, about {f'{_ROUGHLY[near]} m' if metres else f'{near} ft'} {way}"


def gap_history(log: ChaseLog, most: int) -> list[int | None]:
    """The latest gaps, oldest first, each measured after the pursuers had acted."""
    events, cursor = log.game.events, log.game.cursor

    def chased(number: int) -> bool:
        runner = events[number].runner
        return runner is None or events[number].scenario.runners[runner].side is Side.PURSUER

    gaps = [log.gap(cursor)]
    for number in range(cursor - 1, -1, -1):
        if len(gaps) == most:
            break
        if chased(number) and not chased(number + 1):
            gaps.append(log.gap(number))
    return [found.lead if found else None for found in reversed(gaps)]
