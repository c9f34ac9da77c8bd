"""A whole chase for the command line: as text, or as JSON."""

from collections.abc import Iterator
from typing import Any

from rich.text import Text

from chase.engine.units import SECOND, feet
from chase.play.action_records import power_used
from chase.play.record import Event, RollRecord
from chase.play.visibility import Sight
from chase.report.ending import ending, outcomes
from chase.report.log_entries import ChaseLog
from chase.report.log_text import passage
from chase.report.rule_text import sum_as_seen
from chase.report.text_styles import TextStyles


def as_text(log: ChaseLog) -> Iterator[Text]:
    yield Text(log.game.scenario.title, "bold underline")
    for entry in log.entries():
        yield Text()
        for indent, text in passage(entry, TextStyles()):
            yield Text("   " * indent) + text
    if not log.game.now.is_last:
        return
    end = ending(log)
    yield Text()
    yield Text(f"{end.headline}.", "bold underline")
    yield from (Text(line) for line in (*end.fates, end.summary))


def as_json(log: ChaseLog) -> dict[str, Any]:
    """The chase as JSON. For players, unseen things are left out and foes' figures are null."""
    game = log.game
    story = [(n, game.events[n], log.sight(n)) for n in game.story]
    known = {sight.name_of(runner) for *_, sight in story for runner in sight.known}
    return {
        "title": game.scenario.title,
        "seed": game.seed,
        "outcome": {name: fate for name, fate in outcomes(game.now).items() if name in known},
        "why": list(ending(log).fates),
        "seconds": game.now.time / SECOND,
        "rolls": [
            _roll(event, rolled, sight)
            for _, event, sight in story
            for rolled in event.rolls
            if sight.shows_roll(rolled)
        ],
        "actions": [
            _action(event, sight) | {"text": log.entry(n).story, "results": log.entry(n).results}
            for n, event, sight in story
            if event.action and event.runner in sight.runners
        ],
    }


def _roll(event: Event, rolled: RollRecord, sight: Sight) -> dict[str, Any]:
    roll = {
        "runner": event.scenario.runners[rolled.runner].name,
        "check": rolled.check.name,
        "target": rolled.check.target,
        "rolled": rolled.total,
        "passed": rolled.passed,
        "dice": str(rolled.check.dice),
        "face": rolled.face,
        "sum": sum_as_seen(rolled.check, sight, rolled.runner),
        "action": event.chase.taken[rolled.runner],
    }
    secret = () if sight.shows_sheet(rolled.runner) else ("target", "rolled", "dice", "face", "sum")
    return roll | dict.fromkeys(secret)


def _action(event: Event, sight: Sight) -> dict[str, Any]:
    assert event.runner is not None and event.action
    state, target = event.chase.states[event.runner], event.action.target
    used = power_used(event)
    return {
        "runner": event.scenario.runners[event.runner].name,
        "action": event.chase.taken[event.runner],
        "seconds": event.time / SECOND,
        "do": event.action.kind.word,
        "target": sight.name_of(target) if target is not None and target in sight.known else None,
        "power": used.power.name if used else None,
        "outcome": event.outcome,
        "at": event.track[state.node].name,
        "feet_left": float(feet(event.track.left(state))) if sight.gm else None,
    }
