"""Each runner's distances and targets at one place, for the planner and the printed sheet."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chase.engine.actions.climbing import CLIMB
from chase.engine.actions.jumping import JUMP
from chase.engine.course import Course
from chase.engine.node import OBSTACLES, Kind, Node
from chase.engine.passage import contest_for, price
from chase.engine.referee import Referee
from chase.engine.state import ChaseState, Dropped, Position, RunnerState
from chase.engine.units import units
from chase.planning.warnings import distinct_runners, starting_course
from chase.report.choice_text import ChoiceText, offers
from chase.report.formatting import counted, length
from chase.report.rule_text import check_name
from chase.scenario.model import Door, Runner, Trick
from rules.bts.strength import CRAWL
from rules.bts.swimming import goes_under
from rules.check import Check
from rules.figures import figure

Figures = dict[str, str]
"""The text of each figure, by its heading."""


class RunnerFigures(NamedTuple):
    """One row of the sheet's table, or one column of the planner's."""

    runner: Runner
    """As the file gives it, so that one with a `count` comes once."""
    lit: bool
    """Whether these are its figures beside a friend's flashlight."""
    figures: Figures


def figures_at(referee: Referee, node: Node, metres: bool) -> Iterator[RunnerFigures]:
    """Each runner's figures at a node, with a second set if a friend's flashlight helps."""
    scenario = referee.scenario
    for number, runner in zip(distinct_runners(scenario), scenario.as_written(), strict=True):
        if runner.carried_by:
            continue
        if figures := _figures(referee, number, node, metres, lit=False):
            yield RunnerFigures(runner, False, figures)
        lit = (
            _figures(referee, number, node, metres, lit=True)
            if referee.torchbearers(number)
            else figures
        )
        if lit != figures:
            yield RunnerFigures(runner, True, lit)


def headings_of(everyone: Iterable[Figures]) -> list[str]:
    """Every heading that any runner's figures have, in order."""
    return list(dict.fromkeys(h for own in sorted(everyone, key=len, reverse=True) for h in own))


def pace_of(course: Course, metres: bool) -> Figures:
    """A runner's stride, climb, swim and flight, which are the same everywhere."""
    climb, stroke = course.climb, course.stroke
    share = course.load_share(Dropped.NOTHING)
    slowed = f" (cut to {figure(share)} by its load)" if share < 1 else ""
    climbs = climb.sure and course.load_share(Dropped.LOAD) > CRAWL
    skilled = (
        f", or {length(units(climb.skilled), metres)} at {climb.check.target}%"
        if climb.check
        else ""
    )
    return {
        "Stride": length(course.stride, metres) + slowed if share else "cannot move",
        "Climb": length(units(climb.sure), metres) + skilled if climbs else "cannot",
        "Swim": length(units(stroke.careful), metres) if stroke.careful else "cannot",
        **({"Fly": length(course.flight, metres)} if course.flight else {}),
    }


def _figures(referee: Referee, runner: int, node: Node, metres: bool, *, lit: bool) -> Figures:
    course = starting_course(referee, runner, lit=lit)
    if not _may_come(course, node):
        return {}
    if course.flight and node.open_air and node.kind in (Kind.GROUND, Kind.WATER, *OBSTACLES):
        return {"Fly": "in stride" if node.kind in OBSTACLES else length(course.flight, metres)}
    if node.kind is Kind.GROUND:
        return _running(course, node, metres)
    if node.kind in OBSTACLES:
        return _crossing(referee, runner, node, metres) | (
            _swimming(course, metres) if node.flooded else {}
        )
    if node.kind is Kind.HIDE and not course.flees:
        return {"Perception to find it": _perception(referee.search(course, node.index))}
    if node.hindrance:
        return _getting_by(course, node)
    return _swimming(course, metres) if node.kind is Kind.WATER else {}


def _may_come(course: Course, node: Node) -> bool:
    """Whether the runner is allowed on every route that leads to this node."""
    while node.lane and course.admits(node.lane):
        node = course.nodes[course.nodes[node.lane].before[0]]
    return not node.lane


def _running(course: Course, node: Node, metres: bool) -> Figures:
    footing = course.footing(node.index)
    distances = {"Careful": length(footing.safe, metres), "Flat out": length(course.stride, metres)}
    if footing.safe >= course.stride:
        return distances
    waived = course.track.scenario.perception_waives_roll and footing.dry >= course.stride
    seen = {"Run if seen": "no roll" if waived else f"{footing.seen.target}%"}
    return {
        **distances,
        "Perception": _perception(footing.perception),
        **(seen if footing.perception else {}),
        "Run if not": f"{footing.unseen.target}%",
        **({"Balance": f"{footing.balance.target}%"} if footing.balance else {}),
    }


def _perception(check: Check | None) -> str:
    return f"{check.dice} ≥ {check.target}" if check else "too dark"


def _crossing(referee: Referee, runner: int, node: Node, metres: bool) -> Figures:
    state = RunnerState(Position(node.index), resources=referee.entering(runner).resources)
    if starting_course(referee, runner).leap(node.index, state.resources.dropped).in_stride:
        return {"Jump": "cleared in stride"}
    count = len(referee.runners)
    states = tuple(state if n == runner else RunnerState(state.position) for n in range(count))
    everyone_here = ChaseState(states, (0,) * count, (frozenset(),) * count)
    ways = {o.choice.kind: o for o in offers(referee, everyone_here, runner, metres) if not o.wind}
    jump, climb = ways.get(JUMP), ways.get(CLIMB)
    return {
        "Jump": _jump(jump) if jump else "cannot",
        **({"If it fails": jump.failure.removesuffix(".")} if jump and jump.chance < 1 else {}),
        "Climb": _climb(climb) if climb else "cannot",
    }


def _jump(offer: ChoiceText) -> str:
    rolls = [f"{check_name(c)} {c.target}%" for c in offer.checks if c.target is not None]
    words = ", then ".join(rolls) or (f"sure, takes {offer.risk}" if offer.risk else "sure")
    words += "" if offer.amount == counted(1) else f" ({offer.amount})"
    return f"{words}, with its load dropped" if offer.choice.drops else words


def _climb(offer: ChoiceText) -> str:
    rolls = (f", {check_name(check)} {check.target}%" for check in offer.checks if check.target)
    return offer.amount + "".join(rolls)


def _swimming(course: Course, metres: bool) -> Figures:
    stroke = course.stroke
    if not stroke.careful:
        return {"Swim": "cannot"}
    shed = ", after an action to drop its load" if goes_under(course.runner) else ""
    hard = (
        f"{length(units(stroke.flat_out), metres)} at {stroke.check.target}%"
        if stroke.check
        else ""
    )
    return {
        "Swim": length(units(stroke.careful), metres) + shed,
        **({"Swim hard": hard} if hard else {}),
    }


def _getting_by(course: Course, node: Node) -> Figures:
    if isinstance(node.hindrance, Trick) and not node.hindrance.holds_up:
        return {}
    cost = price(course, node)
    if not (isinstance(node.hindrance, Door) and node.hindrance.strength):
        return {"To get by": _price(cost)}
    forcing = {"To force it": f"{contest_for(course, node.hindrance.strength).target}% a try"}
    return ({"To get by": _price(cost)} if cost else {}) | forcing


def _price(cost: Check | int | None) -> str:
    if isinstance(cost, Check):
        skill = "" if cost.name == "chance" else f"{check_name(cost)} "
        return f"{skill}{cost.target}% a try, and each try takes an action"
    return "cannot" if cost is None else counted(cost)
