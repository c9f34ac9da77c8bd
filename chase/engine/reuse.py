"""Reusing the choices worked out for one scenario in another that differs only a little."""

from collections.abc import Callable

from attrs import evolve, fields

from chase.engine.course import Course
from chase.engine.lineup import Lineup
from chase.engine.node import Kind, Node
from chase.engine.state import Dropped
from chase.scenario.model import Finish, Scenario

_MEASURES = [f.name for f in fields(Node) if f.name not in ("left", "line", "anchor")]
"""All that a choice can depend on. The rest say how far along the track a node is."""


def reuse_choices(lineup: Lineup, known: Lineup) -> None:
    """Give each unchanged runner the choices that it has in `known`, except near a change."""
    old, new = known.track.nodes, lineup.track.nodes
    same_shape = [node.next for node in old] == [node.next for node in new]
    if not same_shape or _rules(lineup.scenario) != _rules(known.scenario):
        return
    changed = [
        now
        for was, now in zip(old, new, strict=True)
        if any(getattr(was, name) != getattr(now, name) for name in _MEASURES)
    ]
    for course, other in zip(lineup.courses, known.courses, strict=True):
        sheet, placed = course.runner, other.runner
        alike = placed == evolve(
            sheet, start=placed.start, delay=placed.delay, target=placed.target
        )
        # A runner that drops a load would reach further than its present stride.
        if alike and course.load_share(Dropped.NOTHING) == 1:
            near = _within_reach(course, changed, lambda node: node.before)
            near |= _within_reach(course, changed, lambda node: node.next)
            course.offered.update(it for it in other.offered.items() if it[0][0].node not in near)


def _rules(scenario: Scenario) -> tuple[Scenario, list[str]]:
    """The options of a scenario, and who is in it."""
    names = [runner.name for runner in scenario.runners]
    return evolve(scenario, runners=(), track=(), finish=Finish(), replay=()), names


def _within_reach(
    course: Course, firsts: list[Node], links: Callable[[Node], list[int]]
) -> set[int]:
    """These nodes, and those that have no more than one move between them and one of these."""
    reach, gaps = course.longest_move, {node.index: -1 for node in firsts}
    stack = [(index, 0) for node in firsts for index in links(node)]
    while stack:
        index, gap = stack.pop()
        if gap <= reach and gap < gaps.get(index, reach + 1):
            gaps[index], node = gap, course.nodes[index]
            length = node.length if node.kind is Kind.GROUND else 0
            stack += [(onward, gap + length) for onward in links(node)]
    return set(gaps)
