"""The answers to a jump in sentences. Each line is a label and its text."""

from collections.abc import Iterator
from fractions import Fraction

from chase.engine.obstacles import depth_of
from chase.report.jumps.answers import Answer, swim_of
from chase.report.jumps.question import Question
from chase.scenario.model import Barrier, Gap
from rules.bts.swimming import USUAL_WEIGHT
from rules.check import Check, total, working
from rules.figures import Number, figure
from rules.jump import Descent
from rules.pace import ROUND, SEGMENT
from rules.sheet import AVERAGE, Sheet

Line = tuple[str, str]


def feet(length: Number) -> str:
    return f"{figure(length)} ft"


def chance_words(chance: Fraction) -> str:
    return "sure" if chance == 1 else f"{float(chance) * 100:.3g}%"


def landing_words(landing: Descent) -> str:
    if landing.harmless:
        return "safe"
    return f"{landing.check.target}% safe" if landing.check else f"{landing.dice}d6"


def obstacle_words(question: Question) -> str:
    jump = question.jump
    runup = f"a run-up of {feet(jump.runup)}" if jump.runup else "no run-up"
    parts = [*_shape(question), "a full run-up" if jump.runup is None else runup]
    parts += ["backward"] if jump.backward else []
    for end, surfaces in (("take-off", jump.takeoff), ("landing", jump.landing)):
        parts += [f"{' and '.join(surfaces).replace('-', ' ')} {end}"] if surfaces else []
    return ", ".join(parts)


def _shape(question: Question) -> Iterator[str]:
    piece, jump = question.piece, question.jump
    if not question.has_obstacle:
        yield "Level ground"
    elif isinstance(piece, Barrier):
        yield f"A {piece.kind} {feet(piece.height)} high"
    elif not isinstance(piece, Gap):
        yield f"A drop of {feet(jump.drop)}"
        yield from [f"{feet(jump.width)} out"] if jump.width else []
    else:
        yield f"A gap {feet(piece.width)} wide"
        yield f"{feet(depth_of(piece))} deep" + " with water below" * question.is_over_water
        yield from [f"far side {feet(piece.rise)} higher"] if piece.rise else []
        yield from [f"far side {feet(piece.drop)} lower"] if piece.drop else []
        yield from [f"a wall of {feet(piece.wall)} at the {piece.wall_at}"] if piece.wall else []


def assumed(sheet: Sheet) -> str:
    """A sentence listing the defaults used for what the sheet leaves out, or an empty one."""
    speed = f'move {figure(sheet.speed)}"' if sheet.is_adnd else f"Spd {figure(sheet.speed)}"
    missing = {
        f"strength {AVERAGE}": not (sheet.ps or sheet.strength),
        f"dexterity {AVERAGE}": not (sheet.pp or sheet.dex),
        speed: sheet.spd is None and sheet.move is None,
        "load not counted": sheet.load is None,
    }
    listed = ", ".join(words for words, absent in missing.items() if absent)
    return f"Assumed: {listed}." if listed else ""


def verdict(question: Question, answer: Answer) -> str:
    """One system's answer in a sentence."""
    attempt, reach = answer.attempt, answer.reach
    if not question.has_obstacle:
        return f"sure to jump {feet(reach.across)} across or {feet(reach.up)} up"
    if attempt.impossible or not attempt.chance:
        return "it cannot be jumped"
    words = "sure to make it"
    if attempt.chance < 1:
        words = f"{chance_words(attempt.chance)} to make it"
    return words + (f"; the landing is {_risk(answer.landing)}" if question.jump.drop else "")


def account(question: Question, answer: Answer) -> Iterator[Line]:
    """Labelled lines on how one system reached its answer, and what failing would cost."""
    attempt = answer.attempt
    if question.has_obstacle:
        yield "Why not" if attempt.impossible else "Rule", attempt.summary
    if attempt.jump_number is not None:
        yield "Number", f"{figure(attempt.jump_number)} = {working(attempt.terms)}"
    if not question.has_obstacle:
        return
    for check in attempt.checks:
        yield (check.about or check.name.replace("jump", "roll")).capitalize(), _roll(check)
    if not attempt.impossible:
        yield from _stakes(question, answer)


def _stakes(question: Question, answer: Answer) -> Iterator[Line]:
    attempt, landing = answer.attempt, answer.landing
    if landing.check:
        yield "Down", _roll(landing.check)
    if question.jump.drop:
        yield "Landing", f"{_harm(landing).capitalize()}."
    if attempt.chance < 1:
        yield "If failed", _failure(question, answer)
    if answer.system.charges:
        yield "Charge", "Landing on or just before a foe counts as a charge."
    if seconds := attempt.recovery:
        lost = "1 round" if seconds == ROUND else f"{seconds // SEGMENT} segments"
        yield "Recovery", f"{lost} ({seconds} s) before the next move, whether or not it works."


def _roll(check: Check) -> str:
    summed = total(check.terms) // 1
    held = "" if summed == check.target else f" (the sum is {figure(summed)})"
    why = f"= {working(check.terms)}" if len(check.terms) > 1 else check.terms[0].reason
    return f"{check.target}%{held} {why}"


def _risk(landing: Descent) -> str:
    if landing.check:
        return f"safe on {landing.check.target}%"
    return "safe" if landing.harmless else _harm(landing)


def _harm(descent: Descent) -> str:
    if descent.harmless:
        return "no damage"
    if descent.check is None:
        return f"{descent.dice}d6 damage"
    damage = f"{descent.dice}d6 damage and " if descent.dice else ""
    return f"{damage}a sprawl, unless saved on {descent.check.target}%"


def _failure(question: Question, answer: Answer) -> str:
    piece = question.piece
    hazard = f" The hazard does {piece.hazard}." if piece.hazard else ""
    if answer.failure is None:
        return f"Stays at the foot of it, and loses the action.{hazard}"
    covered = sorted({far for _, far in answer.attempt.shortfalls})
    start = f"Covers {' or '.join(map(figure, covered))} ft, and falls" if covered else "Falls"
    into = " into water" if question.is_over_water else ""
    return f"{start} {feet(depth_of(piece))}{into}: {_harm(answer.failure)}.{hazard}"


def footnotes(found: list[Answer]) -> Iterator[str]:
    if any(answer.attempt.estimated for answer in found):
        yield (
            "~ Estimated: the Dragon #93 table for this race or class is lost."
            " Give a jump number to use your own."
        )


def swimming(sheet: Sheet) -> Iterator[Line]:
    swim = swim_of(sheet)
    if not swim.careful:
        yield "Speed", "Cannot swim."
        return
    skilled = swim.check and f", or {figure(swim.flat_out)} on a roll at {swim.check.target}%"
    yield "Speed", f"{feet(swim.careful)} a melee{skilled or ', without the Swimming skill'}."
    under = " The rest of the load must be dropped." if swim.goes_under else ""
    yield "Carries", f"{figure(swim.deadweight)} lb without sinking.{under}"
    weight = "" if sheet.weight else f", for a swimmer of {figure(USUAL_WEIGHT)} lb"
    slowed = f" The speed above is {swim.share} of full." if swim.share < 1 else ""
    yield "Tows", f"{figure(swim.tows)} lb afloat at full speed{weight}.{slowed}"
