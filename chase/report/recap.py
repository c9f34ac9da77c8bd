"""A few lines of Markdown for a wiki or a chat: a chase's turning points, without the sums."""

from collections.abc import Iterator
from enum import IntEnum

from chase.engine.actions.attacking import ATTACK
from chase.engine.actions.carrying import CARRY
from chase.engine.actions.helping import BOOST, HELP_UP
from chase.engine.actions.holding_door import HOLD_DOOR
from chase.engine.actions.powers import POWER
from chase.engine.effects import Cause
from chase.engine.state import Status
from chase.play.action_records import WELL
from chase.report.changes import name_in_story
from chase.report.ending import ending, fate_words, mishap
from chase.report.formatting import sentence, stamp
from chase.report.log_entries import ChaseLog
from chase.report.markdown import literal
from chase.scenario.model import Side

MOST_POINTS = 8
_CLASHES = {
    Cause.DODGED: "{who} slipped past {foe}.",
    Cause.HELD: "{who} was seized by {foe}.",
    Cause.FREED: "{who} got free of {foe}.",
}
_DEEDS = {
    ATTACK: "{who} hit {target}.",
    BOOST: "{who} gave {target} a boost.",
    CARRY: "{who} picked up {target}.",
    HELP_UP: "{who} helped {target} up.",
    HOLD_DOOR: "{who} held the door.",
    POWER: "{who} used {power}{on}.",
}


class Weight(IntEnum):
    """How much a moment mattered, from the least to the most."""

    THEIR_DEED = 1
    OUR_MISHAP = 2
    OUR_DEED = 3
    CLASH = 4
    OWN_WORDS = 5
    FATE = 6


def recap(log: ChaseLog) -> str:
    """The recap as a text of its own, under the chase's title and how it ended."""
    title = literal(log.game.scenario.title)
    result = literal(ending(log).headline) if log.game.now.is_last else "The chase goes on"
    return "\n\n".join(filter(None, (f"**{title}**", turning_points(log), f"**{result}.**"))) + "\n"


def turning_points(log: ChaseLog) -> str:
    """A list of the moments that mattered most, in order. Of equals, the later ones are kept."""
    events = log.game.events
    moments = {
        words: (weight, number, order)
        for number in log.game.story
        for order, (weight, words) in enumerate(_moments(log, number))
    }
    kept = sorted(moments, key=moments.__getitem__)[-MOST_POINTS:]
    return "\n".join(
        f"- {stamp(event.time, event.scenario.pace)} {literal(sentence(words))}"
        for words in sorted(kept, key=lambda words: moments[words][1:])
        for event in [events[moments[words][1]]]
    )


def _moments(log: ChaseLog, number: int) -> Iterator[tuple[Weight, str]]:
    """Whatever the viewer saw of an event that could be a turning point."""
    event = log.game.events[number]
    sheets, action = event.scenario.runners, event.action
    if event.is_note:
        yield Weight.OWN_WORDS, event.text
    if action and event.runner is not None:
        ours = sheets[event.runner].side is log.game.seating.side
        if setback := mishap(log, number):
            yield Weight.OUR_MISHAP if ours else Weight.THEIR_DEED, f"{setback[0]}."
        elif action.kind in _DEEDS and event.outcome in WELL:
            sight = log.sight(number)
            who, target = (name_in_story(sight, n) for n in (event.runner, action.target))
            on = "" if action.target in (None, event.runner) else f" on {target}"
            words = _DEEDS[action.kind].format(who=who, target=target, power=action.detail, on=on)
            if event.runner in sight.runners:
                yield Weight.OUR_DEED if ours else Weight.THEIR_DEED, words
    for verdict in event.verdicts:
        if verdict.runner not in (sight := log.sight(number)).known:
            continue
        if verdict.status is not Status.RUNNING:
            fled = sheets[verdict.runner].side is Side.QUARRY
            yield Weight.FATE if fled else Weight.CLASH, fate_words(log, number, verdict)
        elif clash := _CLASHES.get(verdict.cause):
            who, foe = (name_in_story(sight, n) for n in (verdict.runner, verdict.by))
            yield Weight.CLASH, clash.format(who=who, foe=foe)
