"""Working out one jump in every jump system, as numbers and as JSON."""

from fractions import Fraction
from typing import Any

from attrs import evolve, frozen

from chase.engine.obstacles import depth_of
from chase.report.jumps.question import Question
from chase.scenario.model import Barrier
from rules.bts import swimming
from rules.check import Check, total, working
from rules.figures import Number
from rules.jump import Attempt, Descent, JumpSystem, Reach, descend, fall_short
from rules.pace import MELEE, Pace, action_seconds
from rules.reach import sure_across, sure_reach
from rules.sheet import Sheet
from rules.systems import SYSTEMS


@frozen
class Answer:
    """One jump system's result for a question."""

    name: str
    system: JumpSystem
    attempt: Attempt
    """The jump that was asked about or, with no obstacle, the longest sure one."""
    landing: Descent
    failure: Descent | None
    """The harm in falling short, or None at a barrier, where there is nothing to fall into."""
    reach: Reach
    standing: Number
    """The sure distance with no run-up."""


@frozen
class Swim:
    """A character's swimming figures. Speeds are in feet a melee, and weights in pounds."""

    careful: Fraction
    flat_out: Fraction
    check: Check | None
    deadweight: Fraction
    goes_under: bool
    tows: Fraction
    share: Fraction


def answers(question: Question) -> list[Answer]:
    """Every system's answer, with the sheet's own first."""
    return [_answer(question, name, SYSTEMS[name]) for name in question.systems]


def _answer(question: Question, name: str, system: JumpSystem) -> Answer:
    sheet, piece, jump = question.sheet, question.piece, question.jump
    reach = sure_reach(system, sheet, jump)
    failure = fall_short(system, sheet, jump, depth_of(piece), flooded=question.is_over_water)
    tried = jump if question.has_obstacle else evolve(jump, width=reach.across)
    return Answer(
        name,
        system,
        system.attempt(sheet, tried),
        descend(system, sheet, jump.drop, jump.landing),
        None if isinstance(piece, Barrier) else failure,
        reach,
        sure_across(system, sheet, evolve(jump, runup=0)),
    )


def swim_of(sheet: Sheet) -> Swim:
    stroke = swimming.stroke(sheet, Pace.BTS)
    actions = MELEE / action_seconds(sheet, Pace.BTS)
    return Swim(
        stroke.careful * actions,
        stroke.flat_out * actions,
        stroke.check,
        swimming.deadweight(sheet),
        swimming.goes_under(sheet),
        swimming.tows_freely(sheet),
        swimming.towing_share(sheet, sheet.tow),
    )


def figures(question: Question) -> dict[str, Any]:
    """The JSON output, keyed by system. Swimming goes under `bts`, whose rules it follows."""
    found = {name: _entry(question, _answer(question, name, it)) for name, it in SYSTEMS.items()}
    swim = swim_of(question.sheet)
    found["bts"]["swimming"] = {
        "careful_feet_a_melee": float(swim.careful),
        "flat_out_feet_a_melee": float(swim.flat_out) if swim.check else None,
        "chance": float(swim.check.chance) if swim.check else None,
        "deadweight_lb": float(swim.deadweight),
        "goes_under": swim.goes_under,
        "tows_at_full_speed_lb": float(swim.tows),
        "towing_share": float(swim.share),
    }
    return found


def _entry(question: Question, answer: Answer) -> dict[str, Any]:
    attempt = answer.attempt
    entry: dict[str, Any] = {"chance": float(attempt.chance) if question.has_obstacle else None}
    if attempt.jump_number is not None:
        entry |= {"jump_number": float(attempt.jump_number), "working": working(attempt.terms)}
    entry |= {
        "estimated": attempt.estimated,
        "sure_across": float(answer.reach.across),
        "sure_across_no_runup": float(answer.standing),
        "sure_up": float(answer.reach.up),
    }
    if not question.has_obstacle:
        return entry
    return entry | {
        "impossible": attempt.impossible,
        "manner": attempt.manner,
        "summary": attempt.summary,
        "checks": [_check(check) for check in attempt.checks],
        "landing": _descent(answer.landing),
        "failure": _descent(answer.failure or Descent()),
        "recovery_seconds": attempt.recovery,
        "charge": answer.system.charges,
    }


def _check(check: Check) -> dict[str, Any]:
    return {
        "check": check.name,
        "about": check.about,
        "target": check.target,
        "sum": float(total(check.terms)),
        "working": working(check.terms),
    }


def _descent(descent: Descent) -> dict[str, Any]:
    return {
        "damage": f"{descent.dice}d6" if descent.dice else None,
        "save": float(descent.check.chance) if descent.check else None,
    }
