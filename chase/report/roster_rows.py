"""The roster: a row for each runner, or one for a whole group while it keeps together."""

from collections import Counter
from collections.abc import Iterator

from attrs import evolve

from chase.engine.contact import beside
from chase.engine.referee import Referee
from chase.engine.state import Status
from chase.play.badges import badges, shared
from chase.play.visibility import Sight
from chase.report.formatting import length
from chase.report.status_text import effect_words, status_words
from chase.report.view import RosterRow


def roster_rows(sight: Sight, referee: Referee, metres: bool) -> tuple[RosterRow, ...]:
    rows = {n: _row(sight, referee, n, metres) for n in sorted(sight.known)}
    alike: dict[object, list[int]] = {}
    for runner, row in rows.items():
        group = sight.track.scenario.runners[runner].group
        status = sight.chase.states[runner].status if runner in sight.runners else None
        key = (group, row.side, status, row.effects) if group else runner
        alike.setdefault(key, []).append(runner)
    packs = (pack for runners in alike.values() for pack in _together(sight, referee, runners))
    return tuple(_merged(sight, [rows[n] for n in pack]) for pack in sorted(packs, key=min))


def _row(sight: Sight, referee: Referee, runner: int, metres: bool) -> RosterRow:
    sheet, state = sight.track.scenario.runners[runner], sight.chase.states[runner]
    status, hp = status_words(sight, runner, metres), state.resources.hp
    if sight.shows_sheet(runner) and hp not in (None, sheet.hp) and state.status is not Status.GONE:
        status = f"{status}, {hp} hp" if status else f"{hp} hp"
    return RosterRow(
        runners=(runner,),
        name=sheet.name,
        side=sheet.side,
        badge=badges(sight.track)[runner],
        status=status,
        effects=tuple(effect_words(sight, referee.courses[runner].now(state), runner)),
        place=sight.place_name(state.node) if runner in sight.runners else "",
        to_go=length(sight.track.left(state), metres) if sight.gm else "",
    )


def _together(sight: Sight, referee: Referee, runners: list[int]) -> Iterator[list[int]]:
    """Those who keep together, leader first.

    They move one at a time, so it takes a gap of more than a stride to part them.
    """
    states = sight.chase.states
    if runners[0] not in sight.runners or states[runners[0]].status is not Status.RUNNING:
        yield runners
        return
    spots = {runner: sight.track.spot(states[runner]) for runner in runners}
    packs: list[list[int]] = []
    for runner in sorted(runners, key=lambda runner: spots[runner].left):
        course = referee.courses[runner].now(states[runner])
        stride = max(course.stride, course.flight)
        if near := [pack for pack in packs if beside(spots[pack[-1]], spots[runner], stride)]:
            near[0].append(runner)
        else:
            packs.append([runner])
    yield from packs


def _merged(sight: Sight, rows: list[RosterRow]) -> RosterRow:
    """One row for several runners, which counts those that are down, held up or hurt."""
    if len(rows) == 1:
        return rows[0]
    runners, status = tuple(row.runners[0] for row in rows), rows[0].status
    if any(row.status != status for row in rows):
        counts = Counter(_trouble(row.status) for row in rows if row.status)
        status = ", ".join(f"{count} {words}" for words, count in counts.items())
    group = sight.track.scenario.runners[runners[0]].group
    badge = shared([row.badge for row in rows]) or rows[0].badge
    return evolve(rows[0], runners=runners, name=group, badge=badge, status=status)


def _trouble(status: str) -> str:
    """A status without its figures."""
    kinds = {" hp": "hurt", " action": "delayed", " actions": "delayed", " up": "climbing"}
    return next((word for ending, word in kinds.items() if status.endswith(ending)), status)
