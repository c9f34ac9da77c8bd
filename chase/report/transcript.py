"""A whole chase for the command line: as text, or as JSON."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from chase.engine.units import SECOND, feet
from chase.play.game import Game
from chase.play.record import Event, RollRecord
from chase.report.ending import ending, outcomes
from chase.report.log_entries import ChaseLog
from chase.report.log_text import passage
from chase.report.rule_text import the_sum
from chase.report.text_styles import TextStyles


def as_text(chronicle: ChaseLog) -> Iterator[RenderableType]:
    yield Text(chronicle.game.scenario.title, "bold underline")
    for entry in chronicle.entries():
        yield ""
        for indent, text in passage(entry, TextStyles()):
            yield Text("   " * indent) + text
    if not chronicle.game.now.is_last:
        return
    end = ending(chronicle)
    yield ""
    yield Text(f"{end.headline}.", "bold underline")
    yield from (Text(line) for line in (*end.fates, end.summary))


def as_json(game: Game) -> dict[str, Any]:
    chronicle = ChaseLog(game)
    actions = [(n, game.events[n]) for n in game.story if game.events[n].deed]
    story = [game.events[n] for n in game.story]
    return {
        "title": game.scenario.title,
        "seed": game.seed,
        "outcome": outcomes(game.now),
        "why": list(ending(chronicle).fates),
        "seconds": game.now.time / SECOND,
        "rolls": [_roll(event, rolled) for event in story for rolled in event.rolls],
        "actions": [_action(event) | {"text": chronicle.entry(n).story} for n, event in actions],
    }


def _roll(event: Event, rolled: RollRecord) -> dict[str, Any]:
    return {
        "runner": event.scenario.runners[rolled.runner].name,
        "check": rolled.check.name,
        "target": rolled.check.target,
        "rolled": rolled.total,
        "passed": rolled.passed,
        "dice": str(rolled.check.dice),
        "face": rolled.face,
        "sum": the_sum(rolled.check),
        "action": event.chase.taken[rolled.runner],
    }


def _action(event: Event) -> dict[str, Any]:
    assert event.runner is not None and event.deed
    state = event.chase.states[event.runner]
    return {
        "runner": event.scenario.runners[event.runner].name,
        "action": event.chase.taken[event.runner],
        "seconds": event.time / SECOND,
        "do": event.deed.act,
        "outcome": event.outcome,
        "at": event.track[state.node].name,
        "feet_left": float(feet(event.track.left(state))),
    }
