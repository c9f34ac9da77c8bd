"""The choices as they are put to a person: distance, chance, time and what failure costs."""

from collections.abc import Iterator

from attrs import frozen

from chase.engine.action import Choice, Result
from chase.engine.actions.jumping import JUMP
from chase.engine.choices import choices
from chase.engine.course import Course
from chase.engine.passage import Means, Refusal, ways_past
from chase.engine.referee import Referee
from chase.engine.roll_tree import Roll, Tree, leaves, rolls_in
from chase.engine.state import ChangedPieces, ChaseState, RunnerState, Status
from chase.engine.ways import ways
from chase.play.action_records import WELL, action_record
from chase.play.game import choices_for
from chase.play.prompts import Rolling
from chase.play.record import ActionRecord
from chase.report.formatting import brief, counted, length, percent, the
from chase.report.rule_text import (
    action_name,
    action_rule,
    check_name,
    jump_account,
    needs,
    route_names,
    the_sum,
)
from chase.scenario.model import Outcome
from rules.check import Check


@frozen
class ChoiceText:
    """A choice, and the words and figures that describe it."""

    choice: Choice
    name: str
    route: str
    amount: str
    """The distance, or for a crossing the actions."""
    chance: float
    risk: str
    """What failure costs, in a word or two."""
    failure: str
    """The same in full, such as `a fall of 12 ft, and 1 action lost.`"""
    rule: str
    checks: tuple[Check, ...]
    sum: str = ""
    """For a jump, how its chance comes about."""
    estimated: bool = False

    @property
    def odds(self) -> str:
        words = "sure" if self.chance > 1 - 1e-12 else percent(self.chance)
        return f"~{words}" if self.estimated else words

    @property
    def warning(self) -> str:
        """`failure` as a line of its own."""
        return _in_a_sentence(self.risk, self.failure)


def offers(referee: Referee, chase: ChaseState, runner: int, metres: bool) -> list[ChoiceText]:
    """Describe each choice that a runner has, in the order in which they are shown."""
    course, state = referee.course(chase, runner), chase.states[runner]
    return [
        _offer(course, state, chase.marks, c, metres) for c in choices_for(referee, chase, runner)
    ]


_NO_CLIMB = {
    Refusal.OVERLOADED: "the load is too heavy.",
    Refusal.NO_WAY_OUT: "it could not go on from the bottom.",
}


def refusals(course: Course, state: RunnerState, marks: ChangedPieces) -> Iterator[str]:
    """Why a runner cannot jump, climb, swim or open what it stands at."""
    for way in ways(course, state, marks) if state.free else ():
        if way.length > 0:
            continue
        node = way.legs[-1].node
        closed = ways_past(course, node, state.resources.dropped)
        if closed.get(Means.JUMP):
            why = course.leap(node.index, state.resources.dropped).attempt.summary
            yield f"No jump at {the(node.name)}. {why}"
        if refusal := closed.get(Means.CLIMB):
            unable = "it cannot climb." if node.climbable else "there is no hold."
            yield f"No climb: {_NO_CLIMB.get(refusal, unable)}"
        if closed.get(Means.SWIM):
            yield f"No way over {the(node.name)}: it cannot swim."
        if closed.get(Means.OPEN) is Refusal.HELD_SHUT:
            yield f"Someone is holding {the(node.name)} shut."
        elif closed.get(Means.OPEN) and node.hindrance and node.hindrance.skills:
            yield f"No opening {the(node.name)} without {' or '.join(node.hindrance.skills)}."


def stakes(course: Course, state: RunnerState, choice: Choice, asked: Rolling, metres: bool) -> str:
    """What comes of failing this one roll of a choice, given the rolls made so far."""
    tree = choice.tree
    for rolled in asked.earlier:
        tree = tree.arm(rolled.face) if isinstance(tree, Roll) else tree
    if not isinstance(tree, Roll) or asked.check.target is None:
        return ""
    failed = tree.arms[0 if asked.check.high else -1]
    can_recover = any(end.outcome in WELL for _, end in leaves(failed))
    if isinstance(failed, Roll) and can_recover:
        return f"Failure: a {check_name(failed.check)} roll ({needs(failed.check)})."
    risk, words = _cost(course, state, failed, metres)
    return _in_a_sentence(risk, words)


def _offer(
    course: Course, state: RunnerState, marks: ChangedPieces, choice: Choice, metres: bool
) -> ChoiceText:
    action, track = action_record(course, state, choice), course.track
    ends = list(leaves(choice.tree))
    checks = tuple(dict.fromkeys(roll.check for roll in rolls_in(choice.tree)))
    risk, failure = _cost(course, state, choice.tree, metres)
    return ChoiceText(
        choice,
        action_name(action, track),
        route_names(choice.routes, track),
        _amount(course, marks, choice, metres),
        sum(chance for chance, result in ends if result.outcome in WELL),
        risk,
        failure,
        action_rule(action, track, metres),
        checks,
        _sum(action, checks) if choice.kind is JUMP else "",
        any(term.estimated for term in action.terms),
    )


def _sum(action: ActionRecord, checks: tuple[Check, ...]) -> str:
    if action.terms:
        return jump_account(action)
    rolled = (check for check in checks if check.target is not None)
    return ". ".join(f"{check_name(c)} {c.target}: {brief(the_sum(c))}" for c in rolled)


def _amount(course: Course, marks: ChangedPieces, choice: Choice, metres: bool) -> str:
    if choice.kind.free:
        return "free"
    if not choice.kind.crosses:
        return length(choice.distance, metres) if choice.distance else ""
    fewest, most = (_actions_to_cross(course, marks, choice, luck) for luck in (0, -1))
    return f"{fewest} act" if fewest == most else f"{fewest}–{most} act"


def _actions_to_cross(course: Course, marks: ChangedPieces, choice: Choice, luck: int) -> int:
    """How many actions a crossing takes, with the best luck (0) or the worst success (-1)."""
    spent = 0
    while True:
        ends = [result for _, result in leaves(choice.tree)]
        state = ([end for end in ends if end.outcome in WELL] or ends)[luck].state
        spent += 1
        if state.node != choice.node or not state.midway or state.status is Status.OUT:
            return spent + state.activity.stall
        spent, state = spent + state.activity.stall, state.recovered()
        choice = choices(course, state, marks)[luck]


def _cost(course: Course, state: RunnerState, tree: Tree[Result], metres: bool) -> tuple[str, str]:
    """What failure costs, in brief and in full. The brief form follows the chance of success."""
    damage = (roll.check for roll in rolls_in(tree) if roll.check.name == "damage")
    dice = " + ".join(dict.fromkeys(str(check.dice) for check in damage))
    failed = [end for _, end in leaves(tree) if end.outcome not in WELL]
    if not failed:
        return dice, f"Landing does {dice} damage." if dice else ""
    word, words = _mishap(course, state, failed[0], metres)
    words += f", {dice} damage" if dice else ""
    fatal = [end.state.status is Status.OUT for end in failed]
    if all(fatal):
        return "or OUT", f"{words}, and out of the chase."
    lost = failed[0].state.owed
    short = f"or {dice}" if dice else f"or {word} −{lost}" if lost else f"or {word}"
    words += f", and {counted(lost)} lost." if lost else "."
    if any(fatal):
        return f"{short}!", f"{words} That could be the last hit point."
    return short, words


def _in_a_sentence(risk: str, words: str) -> str:
    """Prefix the words with `Failure`, unless the cost is certain, as a landing's damage is."""
    return f"Failure: {words}" if risk.startswith("or ") else words


def _mishap(course: Course, state: RunnerState, end: Result, metres: bool) -> tuple[str, str]:
    if end.outcome is Outcome.FELL:
        passed = sum(course.nodes[index].length for index in end.path[:-1])
        far = passed + end.state.offset - state.offset
        return "fall", f"a fall after {length(far, metres)}" if far > 0 else "a fall on the spot"
    if end.outcome is Outcome.LANDED_HARD:
        return "fall", "a bad landing"
    if end.outcome is Outcome.FELL_SHORT:
        gap = course.nodes[end.state.node]
        return "swim" if gap.flooded else "fall", f"a fall of {length(gap.depth, metres)}"
    return "stay" if end.state.activity.stall else "retry", "no way made"
