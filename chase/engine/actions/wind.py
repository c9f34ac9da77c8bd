"""Spending wind on a sprint or on focus, and catching one's breath."""

from collections.abc import Callable, Iterator

from attrs import evolve

from chase.engine.action import Choice
from chase.engine.actions.running import CAREFUL, FLAT_OUT, RUN, TO_THE_EDGE
from chase.engine.course import Course
from chase.engine.roll_tree import mapped, rolls_in
from chase.engine.state import Effort, Ongoing, RunnerState
from rules import wind
from rules.bts.rolls import LIMITS

SPRINT = evolve(
    FLAT_OUT,
    name="sprint",
    word="sprint",
    label="Sprint",
    rule="A sprint costs a point of wind. It is a flat-out move of 1½ strides, and always takes the"
    " running roll.",
    figures="A sprint is $distance, and only $safe is safe ($limit).",
)
CATCH_BREATH = evolve(
    CAREFUL,
    name="catch-breath",
    label="Catch breath",
    rule="A careful move of at most half a stride, or a wait, wins back a point of wind.",
)
FOCUS_RULE = f"Focus costs a point of wind, and adds {wind.FOCUS} to this action’s roll."


def with_wind(
    course: Course,
    state: RunnerState,
    plain: tuple[Choice, ...],
    choices_on: Callable[[Course], tuple[Choice, ...]],
) -> Iterator[Choice]:
    """The plain choices, and those that spend or regain wind. `choices_on` lists a course's."""
    left = state.resources.wind or 0

    def making(effort: Effort, bonus: int = 0) -> tuple[Choice, ...]:
        return choices_on(course.now(state.under(Ongoing("", bonus=bonus, effort=effort))))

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
        for choice in making(Effort.FOCUS, wind.FOCUS):
            if choice.key in risky:
                yield leaving(left - 1, choice._replace(detail=Effort.FOCUS))


def spends_wind(choice: Choice) -> bool:
    return choice.kind is SPRINT or choice.detail == Effort.FOCUS


def _is_easy(choice: Choice) -> bool:
    return choice.kind in (RUN, CAREFUL)


def _could_use_focus(choice: Choice) -> bool:
    checks = (roll.check for roll in rolls_in(choice.tree) if roll.check.name != "balance")
    return choice.kind is not TO_THE_EDGE and any(
        check.dice.sides == 100 and check.cut < LIMITS[1] for check in checks
    )
