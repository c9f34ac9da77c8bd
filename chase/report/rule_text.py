"""Putting a deed into words: its name, its rolls and the rule at work."""

import re

from chase.engine.node import Kind
from chase.engine.state import Dropped
from chase.engine.track import Track
from chase.play.record import ActionRecord, Event, RollRecord
from chase.play.visibility import Sight
from chase.report.formatting import counted, length, sentence
from chase.scenario.model import Act, Finish, Outcome
from rules.check import Check, total, working
from rules.figures import figure, signed

_NAMES = {
    Act.RUN: "Run",
    Act.CAREFUL: "Careful",
    Act.FLAT_OUT: "Flat out",
    Act.JUMP: "Jump",
    Act.CLIMB: "Climb",
    Act.CROSS: "Cross",
    Act.OPEN: "Get through",
    Act.HIDE: "Hide",
    Act.FINISH: "Get away",
    Act.GET_UP: "Get up",
    Act.SHED: "Shed weight",
    Act.RECOVER: "Lose an action",
    Act.DELAY: "Not here yet",
    Act.WAIT: "Wait",
    Act.AMBUSH: "Lie in wait",
    Act.DROP_HELD: "Empty hands",
    Act.DROP_LOAD: "Drop all",
}
_SWIMMING = {Act.RUN: "Swim", Act.CAREFUL: "Swim steady", Act.FLAT_OUT: "Swim hard"}
_RULES = {
    Act.GET_UP: "Getting up takes an action.",
    Act.DELAY: "Its sheet’s delay keeps it off the track for its first actions.",
    Act.CROSS: "A gap is climbed down, crossed and climbed out of.",
    Act.TRICK: "A trick costs an action, works once, and holds up all who come behind.",
    Act.HIDE: "Hiding is final: each pursuer gets one Perception roll on passing.",
    Act.SHED: "A swimmer bears a seventh of what it can carry, and must shed the rest.",
    Act.AMBUSH: "A pursuer that is ahead waits where its quarry must pass.",
    Act.DROP_HELD: "Dropping things takes no action.",
    Act.DROP_LOAD: "Dropping things takes no action.",
    Act.OPEN: "This takes a set number of actions, or one action for each try at a roll.",
    Act.CLIMB: "A climb gains 2½ ft an action, 5 on a pass at Climbing, or the sheet’s own rate.",
}
_OUTCOMES = {
    Outcome.FELL: " A fall ends where a careful move would have, and costs the next action.",
    Outcome.STEADIED: " Sense of Balance saves the fall.",
    Outcome.FELL_SHORT: " A failed jump ends at the bottom.",
    Outcome.LANDED_HARD: " A failed landing does its damage, and costs the next action.",
}
_CHECKS = {"balance": "Balance", "chance": "Try"}


def is_swimming(deed: ActionRecord, track: Track) -> bool:
    node = track[deed.node]
    wet = node.kind is Kind.WATER or (node.flooded and not deed.summary)
    return wet and deed.act in _SWIMMING


def action_name(deed: ActionRecord, track: Track) -> str:
    if deed.act is Act.TRICK:
        return track[deed.node].name
    name = (_SWIMMING if is_swimming(deed, track) else _NAMES)[deed.act]
    return f"Drop, {name.lower()}" if deed.drops is not Dropped.NOTHING else name


def route_names(routes: tuple[int, ...], track: Track) -> str:
    return ", then ".join(route.name for entry in routes if (route := track[entry].route))


def check_name(check: Check) -> str:
    name = _CHECKS.get(check.name) or sentence(check.name)
    if check.name == "damage":
        return f"{sentence(check.about)} damage"
    return f"{name} {check.about}".rstrip()


def needs(check: Check) -> str:
    """Such as `d100, 78 or under`."""
    if check.target is None:
        return str(check.dice)
    return f"{check.dice}, {check.target} or {'more' if check.high else 'under'}"


def the_sum(check: Check) -> str:
    """Why the target is what it is."""
    words = working(check.terms)
    if check.target is not None and (raw := total(check.terms) // 1) != check.target:
        words += f" = {figure(raw)}, kept to {check.target}"
    if check.bonus_terms:
        words += "; d20 " + ", ".join(term.words() for term in check.bonus_terms)
    return words


def brief(words: str) -> str:
    """A sum without how its base is made up."""
    return re.sub(r"(?<=base) \(.*?\)", "", words)


def roll_line(rolled: RollRecord, *, figures: bool = True) -> str:
    """Such as `Running 91 > 78 ✗`; or with no `figures`, which give a sheet away, `Running ✗`."""
    check, name = rolled.check, check_name(rolled.check)
    if check.target is None:
        return f"{name} {check.dice}: {rolled.total}" if figures else f"{name}: {rolled.total}"
    mark = "✓" if rolled.passed else "✗"
    if not figures:
        return f"{name} {mark}"
    if rolled.called:
        return f"{name} {check.target}: {'passed' if rolled.passed else 'failed'} {mark}"
    sign = ("<≥" if check.high else ">≤")[rolled.passed]
    bonus = signed(check.dice.plus) if check.dice.plus else ""
    return f"{name} {rolled.face}{bonus} {sign} {check.target} {mark}"


def roll_as_seen(rolled: RollRecord, sight: Sight, actor: int | None = None) -> str:
    """A roll as one viewer may read it, with the roller's name unless that is the `actor`."""
    words = roll_line(rolled, figures=sight.shows_sheet(rolled.runner))
    return words if rolled.runner == actor else f"{sight.name_of(rolled.runner)}: {words}"


def jump_account(deed: ActionRecord) -> str:
    return deed.summary + (f" ({working(deed.terms)})" if deed.terms else "")


def action_rule(deed: ActionRecord, track: Track) -> str:
    """The rule behind a choice, before any dice."""
    finish = track[deed.node].piece
    if deed.act is Act.FINISH and isinstance(finish, Finish):
        return f"Leaving takes {counted(finish.actions)}, and it can be caught until the last ends."
    if deed.act is Act.JUMP:
        return jump_account(deed)
    if is_swimming(deed, track):
        return (
            "Half speed in water needs no roll (a quarter, unskilled); full speed needs Swimming."
        )
    if deed.act not in _SWIMMING:
        return _RULES.get(deed.act, "")
    in_stride = f" The obstacle is taken in stride. {jump_account(deed)}" if deed.summary else ""
    if deed.act is Act.FLAT_OUT:
        safe = f"only {length(deed.safe)} is safe ({deed.limit})"
        return f"Flat out is {length(deed.distance)}, and {safe}.{in_stride}"
    return f"{length(deed.distance)} is within the safe distance, so there is no roll.{in_stride}"


def rule_at_work(event: Event) -> str:
    if event.deed is None:
        return ""
    words = action_rule(event.deed, event.track)
    made = {rolled.check.name: rolled.passed for rolled in event.rolls}
    if event.deed.act is Act.FLAT_OUT and made.get("perception"):
        if "running" not in made:
            words += " Seeing the way waives the roll."
        elif event.scenario.perception_waives_roll:
            words += " Wet ground takes a roll even when the way is seen."
    if event.deed.charge and any(verdict.by == event.runner for verdict in event.verdicts):
        words += " A jump onto a foe counts as a charge."
    return words + _OUTCOMES.get(event.outcome, "")
