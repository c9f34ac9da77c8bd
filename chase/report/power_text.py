"""A power of solo play in one sentence, and the warning that a nemesis has yet to use its own."""

from chase.engine.action import Choice
from chase.engine.actions.powers import ongoing, uses_left
from chase.engine.nearness import apart
from chase.engine.units import units
from chase.play.foresight import success
from chase.play.visibility import Sight
from chase.report.changes import gives, time_left
from chase.report.formatting import counted, length, percent, sentence
from chase.scenario.model import Aim, Power
from rules.bts.rolls import attack, saving_throw
from rules.sheet import Sheet


def power_words(power: Power, metres: bool, user: str, target: str, *, exact: bool = True) -> str:
    """What a power does, such as `Within 60 ft, it loses 1 action (45% chance).`

    `user` and `target` are pronouns, and one of them is `you`. Unless the range is `exact`, it
    is only called close.
    """
    who, lasting = user if power.on is Aim.SELF else target, ongoing(power)
    loses, gets = ("lose", "get") if who == "you" else ("loses", "gets")
    does = f"{loses} {counted(power.lose)}" if power.lose else f"{gets} {gives(lasting)}"
    words = f"{who} {does}" + ("" if power.lose else f" {time_left(lasting)}")
    if reach := power.near or power.range:
        near = f"within {length(units(reach), metres)}" if exact else "at close range"
        words = f"{near}, {words}"
    if power.save:
        words += f" ({percent(1 - float(saving_throw(Sheet(), power.save, '').chance))} chance)"
    elif power.strike is not None:
        words += f" ({percent(float(attack(Sheet(), power.strike).chance))} chance)"
    elif power.chance:
        words += f" ({power.chance}% chance)"
    delay = f" It stands still for {counted(power.actions)} first." if power.actions else ""
    return f"{sentence(words)}.{delay}"


def threats(sight: Sight, runner: int) -> list[tuple[int, Power]]:
    """Each foe that is about, with a power that it will use once it is close enough."""
    sheets, states = sight.track.scenario.runners, sight.chase.states
    return [
        (foe, power)
        for foe in sight.track.scenario.on(sheets[runner].side.other)
        for power in sheets[foe].powers
        if power.auto and (power.near or power.range) and uses_left(power, states[foe]) != 0
    ]


def threat_words(power: Power, metres: bool) -> str:
    return f"beware {power.name}, {length(units(power.near or power.reach), metres)}"


def threat_warning(sight: Sight, runner: int, choice: Choice) -> str:
    """Says so if a move ends within range of such a power, and its owner is in sight."""
    end, chase = success(choice).state, sight.chase
    for foe, power in () if choice.kind.free else threats(sight, runner):
        if foe in sight.runners and chase.states[foe].ready:
            distance = apart(sight.track, end, chase.states[foe], chase.marks)
            if distance is not None and distance <= units(power.near or power.reach):
                return f"This leaves you close enough for {power.name}."
    return ""
