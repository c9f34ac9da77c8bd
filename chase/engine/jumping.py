"""Jumping an obstacle that cannot be taken in stride."""

from collections.abc import Iterator

from chase.engine.course import Course, Leap
from chase.engine.node import Kind, Node
from chase.engine.state import Marks, Stage, State, Status
from chase.engine.tree import Choice, Result, Roll, Tree, branch, hurt
from chase.engine.units import feet, units
from chase.scenario.model import Act, Outcome
from rules.check import Check, Dice, damage, falling_dice
from rules.jump import Descent, Surface, descend


def jumps(course: Course, state: State, marks: Marks, path: tuple[int, ...]) -> Iterator[Choice]:
    """`path` ends at the obstacle, where the runner now stands."""
    node = course.nodes[state.node]
    leap = course.leap(node.index, state.dropped)
    if leap.attempt.impossible:
        return
    recovering = course.lost(leap.attempt.recovery)
    over = path + course.onto(node.next[0], marks)
    tree = _land(Result(state.at(over[-1])._replace(stall=recovering), over), leap.descent)
    failed = Result(state._replace(stall=recovering), path, Outcome.BALKED)
    for check in reversed(leap.attempt.checks):
        if node.kind is Kind.BARRIER:
            tree = branch(check, tree, hurt(failed, *node.hazard))
        else:
            tree = _over_gap(course, node, leap, check, tree, failed)
    yield Choice(Act.JUMP, tree, over, node.index, node.length, course.track.routes_in(over))


def _falling(dice: int) -> tuple[Check, ...]:
    return (damage(Dice(dice, 6), "fall"),) if dice else ()


def _land(landed: Result, descent: Descent, *hazard: Check) -> Tree[Result]:
    if descent.check is None:
        return hurt(landed, *_falling(descent.dice), *hazard)
    outcome = Outcome.LANDED_HARD if landed.outcome is Outcome.DONE else landed.outcome
    sprawled = Result(landed.state._replace(prone=True), landed.path, outcome)
    return branch(
        descent.check, hurt(landed, *hazard), hurt(sprawled, *_falling(descent.dice), *hazard)
    )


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
    state = failed.state._replace(stage=Stage.BOTTOM, offset=covered, prone=True)
    descent = Descent(0 if gap.flooded else falling_dice(feet(gap.depth)))
    if gap.jump.drop:
        bottom = (Surface.WATER,) if gap.flooded else ()
        descent = descend(course.system, course.laden(state.dropped), feet(gap.depth), bottom)
    tree = _land(Result(state, failed.path, Outcome.FELL_SHORT), descent, *gap.hazard)
    return tree if course.can_get_out(gap) else _trapped(tree)


def _trapped(tree: Tree[Result]) -> Tree[Result]:
    """The same rolls, so that the damage is still logged, but with no way out."""
    if isinstance(tree, Roll):
        return tree._replace(arms=tuple(map(_trapped, tree.arms)))
    return tree._replace(state=tree.state._replace(status=Status.OUT))
