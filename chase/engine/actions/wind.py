"""Spending wind on a sprint or on focus, and catching one's breath."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from attrs import evolve

from chase.engine.action import ActionKind, Choice, Result
from chase.engine.actions.running import CAREFUL, FLAT_OUT, RUN, TO_THE_EDGE
from chase.engine.course import Course
from chase.engine.roll_tree import Roll, Tree, mapped, rolls_in
from chase.engine.state import Effort, Ongoing, RunnerState
from chase.scenario.model import Act
from rules import wind
from rules.bts.rolls import FROM_AN_EFFECT, LIMITS
from rules.check import Check, Term, effective

SPRINT = evolve(
    FLAT_OUT,
    name="sprint",
    word="sprint",
    label="Sprint",
    rule="A sprint costs a point of wind. It is a flat-out move of 1½ strides, and always takes the"
    " running roll.",
    figures="A sprint covers $distance. Only $safe is safe here ($limit).",
)
CATCH_BREATH = evolve(
    CAREFUL,
    name="catch-breath",
    label="Catch breath",
    rule="A careful move of at most half a stride, or a wait, wins back a point of wind.",
)
FOCUS_RULE = f"Focus costs a point of wind, and adds {wind.FOCUS} to this action’s roll."
_FOCUS = Term(wind.FOCUS, "for Focus")


def with_wind(
    course: Course,
    state: RunnerState,
    plain: tuple[Choice, ...],
    choices_on: Callable[[Course], tuple[Choice, ...]],
) -> Iterator[Choice]:
    """The plain choices, and those that spend or regain wind. `choices_on` lists a course's."""
    left = state.resources.wind or 0

    def making(effort: Effort) -> tuple[Choice, ...]:
        return choices_on(course_making(course, state, effort))

    def leaving(points: int, choice: Choice) -> Choice:
        tree = mapped(choice.tree, lambda it: it._replace(state=it.state.having(wind=points)))
        return choice._replace(tree=tree)

    easy = [c for c in making(Effort.BREATH) if _is_easy(c)] if left < course.most_wind else []
    # A move that is short enough anyway is offered only as a breather.
    same = {(choice.path, choice.distance) for choice in easy}
    yield from (c for c in plain if not (_is_easy(c) and (c.path, c.distance) in same))
    for choice in easy:
        yield leaving(left + 1, choice._replace(kind=CATCH_BREATH, detail=Effort.BREATH))
    if not left:
        return
    for choice in making(Effort.SPRINT):
        if choice.kind is FLAT_OUT and choice.distance > course.stride:
            yield leaving(left - 1, choice._replace(kind=SPRINT))
    if risky := {choice.key for choice in plain if _could_use_focus(choice)}:
        for choice in making(Effort.FOCUS):
            if choice.key in risky:
                named = choice._replace(tree=_naming_focus(choice.tree), detail=Effort.FOCUS)
                yield leaving(left - 1, named)


def course_making(course: Course, state: RunnerState, effort: Effort) -> Course:
    """The runner's figures for one action in which it makes this effort."""
    bonus = wind.FOCUS if effort is Effort.FOCUS else 0
    return course.now(state.under(Ongoing("", bonus=bonus, effort=effort)))


def is_focused(kind: ActionKind, detail: str) -> bool:
    """Whether an action is a move made with Focus, and not a power of the same name."""
    return detail == Effort.FOCUS and (kind.travels or kind.crosses)


def spends_wind(choice: Choice) -> bool:
    return choice.kind is SPRINT or is_focused(choice.kind, choice.detail)


def is_a_rest(kind: ActionKind) -> bool:
    """Whether an action wins back wind by standing still."""
    return kind.word in (Act.WAIT, Act.AMBUSH)


def wind_change(course: Course, state: RunnerState, choice: Choice) -> int:
    """The points of wind that a choice gains, or below zero spends."""
    if spends_wind(choice):
        return -1
    rests = choice.kind is CATCH_BREATH or is_a_rest(choice.kind)
    return int(rests and (state.resources.wind or 0) < course.most_wind)


def naming_focus(terms: tuple[Term, ...]) -> tuple[Term, ...]:
    """The terms of a sum, with Focus set apart from the effects that it is added in with."""
    named: list[Term] = []
    for term in terms:
        if term == Term(term.value, FROM_AN_EFFECT):
            named += effective(Term(term.value - wind.FOCUS, FROM_AN_EFFECT), _FOCUS)
        else:
            named.append(term)
    return tuple(named)


def _naming_focus(tree: Tree[Result]) -> Tree[Result]:
    if not isinstance(tree, Roll):
        return tree
    arms = tuple(map(_naming_focus, tree.arms))
    return Roll(_focused_check(tree.check), tree.cuts, arms, tree.roller)


@lru_cache(1024)
def _focused_check(check: Check) -> Check:
    return check if check.name == "balance" else evolve(check, terms=naming_focus(check.terms))


def _is_easy(choice: Choice) -> bool:
    return choice.kind in (RUN, CAREFUL)


def _could_use_focus(choice: Choice) -> bool:
    checks = (roll.check for roll in rolls_in(choice.tree) if roll.check.name != "balance")
    return choice.kind is not TO_THE_EDGE and any(
        check.dice.sides == 100 and check.cut < LIMITS[1] for check in checks
    )
