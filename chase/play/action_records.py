"""Writing down a choice, so that the record can explain it without the rules."""

from attrs import evolve

from chase.engine.course import Course
from chase.engine.node import OBSTACLES, Kind
from chase.engine.roll_tree import Choice
from chase.engine.state import RunnerState
from chase.play.record import ActionRecord
from chase.scenario.model import Act, Outcome

MOVES = (Act.RUN, Act.CAREFUL, Act.FLAT_OUT)
WELL = (Outcome.DONE, Outcome.STEADIED)


def action_record(course: Course, state: RunnerState, choice: Choice) -> ActionRecord:
    deed = ActionRecord(
        act=choice.act,
        node=choice.node,
        distance=choice.distance,
        routes=choice.routes,
        drops=choice.drops,
    )
    nodes = [course.nodes[index] for index in choice.entered] if choice.act in MOVES else []
    if footings := [course.footing(node.index) for node in nodes if node.kind is Kind.GROUND]:
        worst = min(footings, key=lambda footing: footing.safe)
        deed = evolve(deed, safe=worst.safe, limit=worst.limit)
    leapt = [node.index for node in nodes if node.kind in OBSTACLES and not state.stage]
    if choice.act is Act.JUMP or leapt:
        leap = course.leap(leapt[0] if leapt else choice.node, state.dropped | choice.drops)
        attempt = leap.attempt
        deed = evolve(deed, manner=attempt.manner, summary=attempt.summary, terms=attempt.terms)
        deed = evolve(deed, charge=course.system.charges and choice.act is Act.JUMP)
    return deed
