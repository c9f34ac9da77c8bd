"""Recording a choice with its figures, so that the log can explain it without the rules."""

from typing import NamedTuple

from attrs import evolve

from chase.engine.action import Choice
from chase.engine.actions.jumping import JUMP
from chase.engine.actions.powers import FACE_POWER, POWER
from chase.engine.actions.wind import course_making, is_focused, naming_focus
from chase.engine.course import Course
from chase.engine.node import OBSTACLES, Kind
from chase.engine.state import Effort, RunnerState
from chase.play.record import ActionRecord, Event
from chase.scenario.model import Outcome, Power

WELL = (Outcome.DONE, Outcome.STEADIED)


def action_record(course: Course, state: RunnerState, choice: Choice) -> ActionRecord:
    """The choice, with its safe distance or the sums of its jump."""
    action = ActionRecord(
        kind=choice.kind,
        node=choice.node,
        distance=choice.distance,
        routes=choice.routes,
        drops=choice.drops,
        target=choice.target,
        detail=choice.detail,
    )
    if choice.kind.backward or choice.kind.flies:
        return action
    if focused := is_focused(choice.kind, choice.detail):
        course = course_making(course, state, Effort.FOCUS)
    nodes = [course.nodes[index] for index in choice.entered] if choice.kind.travels else []
    if footings := [course.footing(node.index) for node in nodes if node.kind is Kind.GROUND]:
        worst = min(footings, key=lambda footing: footing.safe)
        action = evolve(action, safe=worst.safe, limit=worst.limit)
    leapt = [node.index for node in nodes if node.kind in OBSTACLES and not state.position.stage]
    if choice.kind is JUMP or leapt:
        leap = course.leap(
            leapt[0] if leapt else choice.node, state.resources.dropped | choice.drops
        )
        attempt = leap.attempt
        terms = naming_focus(attempt.terms) if focused else attempt.terms
        action = evolve(action, manner=attempt.manner, summary=attempt.summary, terms=terms)
        action = evolve(action, charge=course.system.charges and choice.kind is JUMP)
    return action


class PowerUse(NamedTuple):
    power: Power
    user: int


def power_used(event: Event) -> PowerUse | None:
    """The power that an action used, or that its runner had to face."""
    if (action := event.action) is None or action.kind.word not in (POWER.word, FACE_POWER.word):
        return None
    user = action.target if action.kind is FACE_POWER else event.runner
    assert user is not None
    powers = event.scenario.runners[user].powers
    return next(PowerUse(power, user) for power in powers if power.name == action.detail)
