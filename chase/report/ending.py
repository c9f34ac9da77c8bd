"""How a chase ended, and why."""

from collections.abc import Iterator
from itertools import islice

from attrs import evolve, frozen

from chase.engine.actions.horror_factor import FACE_HORROR
from chase.engine.contact import beside
from chase.engine.effects import Cause, Verdict
from chase.engine.state import IN_PLAY, Status
from chase.play.game import Game
from chase.play.gaps import nearest_foe
from chase.play.record import Event
from chase.play.track_view import place_name
from chase.play.visibility import Sight
from chase.report.formatting import (
    clock,
    counted,
    duration,
    familiar,
    inside,
    length,
    listed,
    sentence,
    stamp,
    the,
)
from chase.report.log_entries import ChaseLog
from chase.report.rule_text import roll_as_seen
from chase.scenario.model import Finish, Outcome, Side

_WHY = {
    Cause.FINISHED: "{who} reached {place} and got away{margin}.",
    Cause.CUT_OFF: "{who} escaped: no pursuer had a way to follow.",
    Cause.OUTRAN: "{who} escaped by opening too long a lead.",
    Cause.MISSED: "{who} hid in {place}, and was not found.",
    Cause.GRABBED: "{who} was run down by {foe} at {place}{short}.",
    Cause.AMBUSHED: "{who} ran into {foe} at {place}{short}.",
    Cause.FOUND: "{who} hid in {place}, and was found by {foe}.",
    Cause.CORNERED: "{who} could reach no finish, and was cornered by {foe}.",
    Cause.HURT: "{who} was put out of the chase at {place}, with no hit points left.",
    Cause.TRAPPED: "{who} fell into {place}, and could not get out.",
    Cause.OVERPOWERED: "{who} was held by {foe} at {place}, and did not get free in time.",
    Cause.BAITED: "{who} stopped for the bait, and left the chase.",
    Cause.RULED: "{who} was taken out of the chase by the GM.",
}
_CARRIED = {
    Status.ESCAPED: "{who} was carried to safety by {foe}.",
    Status.CAUGHT: "{who} was being carried by {foe}, and was caught too.",
}
_CARRIER_LOST = "{who} was being carried by {foe}, and went out of the chase too."
_MISHAPS = {
    Outcome.FELL: "tripped at {place}",
    Outcome.BALKED: "was held up at {place}",
    Outcome.FELL_SHORT: "fell short at {place}",
    Outcome.LANDED_HARD: "landed badly after {place}",
}
_MOST_MISHAPS = 2


@frozen
class Ending:
    """The lines that sum up a finished chase."""

    headline: str
    fates: tuple[str, ...]
    mishaps: tuple[str, ...]
    """The last few failures that cost someone time."""
    summary: str


def outcomes(event: Event) -> dict[str, str]:
    """Each quarry's fate: escaped, caught or out; or running, while it lasts."""
    words = {Status.ESCAPED: "escaped", Status.CAUGHT: "caught"}
    words |= dict.fromkeys((*IN_PLAY, Status.CARRIED), "running")
    return {
        event.scenario.runners[quarry].name: words.get(event.chase.states[quarry].status, "out")
        for quarry in event.scenario.on(Side.QUARRY)
    }


def ending(log: ChaseLog) -> Ending:
    """How the chase ended, as far as the log's viewer knows."""
    game = log.game
    sight = log.sight(game.cursor)
    known = {game.scenario.runners[runner].name for runner in sight.known}
    fates: dict[str, str] = {}
    rolls = 0
    for number in game.story:
        event = game.events[number]
        rolls += sum(sight.gm or log.sight(number).shows_roll(roll) for roll in event.rolls)
        for verdict in event.verdicts:
            name = event.scenario.runners[verdict.runner].name
            if verdict.status is not Status.RUNNING and name in known:
                fates[name] = fate_words(log, number, verdict)
    out = {
        r.name
        for r, s in zip(game.scenario.runners, game.chase.states, strict=True)
        if s.status not in IN_PLAY
    }
    return Ending(
        headline({name: fate for name, fate in outcomes(game.now).items() if name in known}),
        tuple(fate for name, fate in fates.items() if name in out),
        tuple(_mishaps(log))[::-1],
        f"It took {duration(game.now.time)} and {counted(rolls, 'roll')} (seed {game.seed}).",
    )


def summary(game: Game) -> str:
    """How things stand, in a line that gives nothing away."""
    ours = {runner.name for runner in game.scenario.runners if not runner.hidden}
    if game.now.is_last:
        return headline({name: fate for name, fate in outcomes(game.now).items() if name in ours})
    return f"Under way: {clock(game.now.time, game.scenario.pace)}"


def headline(fates: dict[str, str]) -> str:
    """Everyone's fate in one sentence, such as `Joe escapes; Ann is caught`."""
    verbs = {"escaped": ("escapes", "escape"), "caught": ("is caught", "are caught")}
    verbs |= {"out": ("is out", "are out"), "running": ("is still running", "are still running")}
    parts = []
    for fate, (one, many) in verbs.items():
        if names := [inside(name) for name, its in fates.items() if its == fate]:
            parts.append(f"{listed(names)} {one if len(names) == 1 else many}")
    return sentence("; ".join(parts) or "it is over")


def fate_words(log: ChaseLog, number: int, verdict: Verdict) -> str:
    """A sentence on how a runner left the chase, at the event with this position."""
    sight = log.sight(number)
    sheets, state = sight.track.scenario.runners, sight.chase.states[verdict.runner]
    left, known = sight.track.left(state), verdict.by in sight.known
    at_finish = isinstance(sight.track[state.node].piece, Finish)
    unseen = "safety" if at_finish else "a place out of sight"
    carried = verdict.cause is Cause.CARRIED
    line = _CARRIED.get(verdict.status, _CARRIER_LOST) if carried else _WHY[verdict.cause]
    named = state.node in sight.nodes and sight.track[state.node].name != "Safety"
    words = line.format(
        who=sheets[verdict.runner].name,
        foe=inside(sheets[verdict.by or 0].name) if known else "something",
        place=the(sight.place_name(state.node)) if named else unseen,
        margin=_margin(sight, verdict.runner, log.metres),
        short=f", {length(left, log.metres)} from safety" if left > 0 and sight.gm else "",
    )
    return sentence(words)


def _margin(sight: Sight, quarry: int, metres: bool) -> str:
    """A clause on how close behind the nearest known pursuer was, or nothing."""
    foe = nearest_foe(evolve(sight, runners=sight.known), quarry)
    if foe is None or foe[1] < 0:
        return ""
    ours, theirs = (sight.track.spot(sight.chase.states[runner]) for runner in (quarry, foe[0]))
    name = inside(sight.track.scenario.runners[foe[0]].name)
    if not beside(ours, theirs, foe[1]):
        return ""
    lead = length(foe[1], metres)
    return f", {lead} ahead of {name}" if name[-1].isdigit() else f", with {name} {lead} behind"


def _mishaps(log: ChaseLog) -> Iterator[str]:
    found = ((log.game.events[n], mishap(log, n)) for n in reversed(log.game.story))
    lines = (f"{stamp(e.time, e.scenario.pace)} {it[0]}: {it[1]}" for e, it in found if it)
    return islice(lines, _MOST_MISHAPS)


def mishap(log: ChaseLog, number: int) -> tuple[str, str] | None:
    """A failure that cost a runner time, if the viewer saw one here: what it was, and the roll."""
    event = log.game.events[number]
    froze = event.action is not None and event.action.kind is FACE_HORROR
    verb = "froze with horror" if froze else _MISHAPS.get(event.outcome)
    if not verb or event.runner is None or event.action is None:
        return None
    sight, fell = log.sight(number), event.outcome is Outcome.FELL
    node = event.chase.states[event.runner].node if fell else event.action.node
    failed = [r for r in event.rolls if not r.passed and r.check.name != "perception"]
    if not (event.runner in sight.runners and node in sight.nodes and failed):
        return None
    who = sentence(familiar(event.scenario.runners[event.runner].name))
    what = f"{who} {verb.format(place=the(place_name(event.track[node])))}"
    return what, roll_as_seen(failed[0], sight, event.runner)
