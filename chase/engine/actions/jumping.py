"""Jumping an obstacle that cannot be taken in stride."""

from collections.abc import Iterator

from chase.engine.action import ActionKind, Choice, Result, hurt
from chase.engine.course import Course, Leap
from chase.engine.node import Kind, Node
from chase.engine.passage import can_get_out
from chase.engine.roll_tree import Roll, Tree, branch, mapped
from chase.engine.state import ChangedPieces, RunnerState, Stage, Status
from chase.engine.units import feet, units
from chase.scenario.model import Outcome
from rules.check import Check, Dice, damage
from rules.jump import Descent, fall_short

JUMP = ActionKind(
    name="jump",
    label="Jump",
    rule="A runner who is sure to clear an obstacle unhurt takes it in stride. Any other obstacle"
    " ends the move. Jumping it takes an action, and every roll must pass.",
    pose="leap",
    crosses=True,
)


def jumps(
    course: Course, state: RunnerState, marks: ChangedPieces, path: tuple[int, ...]
) -> Iterator[Choice]:
    """The choice to jump an obstacle. `path` ends at it."""
    node = course.nodes[state.node]
    leap = course.leap(node.index, state.resources.dropped)
    recovering = course.lost(leap.attempt.recovery)
    over = path + course.onto(node.next[0], marks)
    landed = Result(state.at(over[-1]).doing(stall=recovering), over)
    if leap.attempt.pull_up:
        landed = Result(state.placed(climbed=node.height).doing(stall=recovering), over := path)
    # A drop with nothing to clear can only go wrong in the landing.
    tree = _land(landed, leap.descent, () if node.length else node.hazard)
    failed = Result(state.doing(stall=recovering), path, Outcome.BALKED)
    for check in reversed(leap.attempt.checks):
        if node.kind is Kind.BARRIER:
            tree = branch(check, tree, hurt(failed, *node.hazard))
        else:
            tree = _over_gap(course, node, leap, check, tree, failed)
    yield Choice(JUMP, tree, over, node.index, node.length, course.track.routes_in(over))


def _falling(dice: int) -> tuple[Check, ...]:
    return (damage(Dice(dice, 6), "fall"),) if dice else ()


def _land(landed: Result, descent: Descent, hazard: tuple[Check, ...]) -> Tree[Result]:
    """The hazard adds to any failure: of the jump, or of the landing."""
    short = landed.outcome is not Outcome.DONE
    if descent.check is None:
        return hurt(landed, *_falling(descent.dice), *(hazard if short else ()))
    outcome = landed.outcome if short else Outcome.LANDED_HARD
    sprawled = Result(landed.state.doing(prone=True), landed.path, outcome)
    hard = hurt(sprawled, *_falling(descent.dice), *hazard)
    return branch(descent.check, hurt(landed, *(hazard if short else ())), hard)


def _over_gap(
    course: Course, gap: Node, leap: Leap, check: Check, passed: Tree[Result], failed: Result
) -> Tree[Result]:
    """Where the system says how far a failed jump goes, the same roll decides that too."""
    if not leap.attempt.shortfalls:
        return branch(check, passed, _fall_short(course, gap, failed, gap.length // 2))
    faces, covered = zip(*leap.attempt.shortfalls, strict=True)
    falls = (_fall_short(course, gap, failed, min(units(far), gap.length)) for far in covered)
    return Roll(check, (check.cut, *faces[:-1]), (passed, *falls))


def _fall_short(course: Course, gap: Node, failed: Result, covered: int) -> Tree[Result]:
    state = failed.state.placed(stage=Stage.BOTTOM, offset=covered).doing(prone=True)
    sheet, depth = course.laden(state.resources.dropped), feet(gap.depth)
    descent = fall_short(course.system, sheet, gap.jump, depth, flooded=gap.flooded)
    tree = _land(Result(state, failed.path, Outcome.FELL_SHORT), descent, gap.hazard)
    return tree if can_get_out(course, gap) else mapped(tree, _trapped)


def _trapped(result: Result) -> Result:
    return result._replace(state=result.state._replace(status=Status.OUT))
