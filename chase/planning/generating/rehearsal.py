"""The quarry's way down a track with no one behind: how much there is to decide, and how."""

from collections import defaultdict
from fractions import Fraction
from functools import cache

from attrs import frozen

from chase.engine.actions import leaving
from chase.engine.field import Field
from chase.engine.state import State, Status
from chase.engine.tree import leaves
from chase.odds.styles import Stylist
from chase.planning.generating.gauge import QUARRY
from chase.planning.generating.lots import steady
from chase.scenario.model import Act

_FEW = Fraction(1, 100)
_MOST_ACTIONS = 200


@frozen
class Rehearsal:
    """Averages for a sensible quarry, counting only the actions that offer a choice."""

    decisions: Fraction
    careful: Fraction
    flat_out: Fraction


def rehearse(field: Field, stylist: Stylist) -> Rehearsal:
    step = cache(lambda state: _step(field, stylist, state))
    chosen: dict[Act | None, float] = defaultdict(float)
    going = {field.entering(QUARRY): 1.0}
    for _ in range(_MOST_ACTIONS):
        now, going = going, defaultdict(float)
        for state, share in now.items():
            act, ends = step(state)
            chosen[act] += share
            for chance, after in ends:
                going[after] += share * chance
        if steady(sum(going.values())) < _FEW:
            break
    decisions = sum(share for act, share in chosen.items() if act)
    return Rehearsal(*map(steady, (decisions, chosen[Act.CAREFUL], chosen[Act.FLAT_OUT])))


def _step(
    field: Field, stylist: Stylist, state: State
) -> tuple[Act | None, list[tuple[float, State]]]:
    """What the quarry decides on, if it has a choice, and where that leaves it."""
    course = field.courses[QUARRY]
    if state.status is not Status.RUNNING or leaving(course, state, frozenset()):
        return None, []
    choice, *others = stylist.ranking(course, state, frozenset())
    ends = [(chance, course.essence(result.state)) for chance, result in leaves(choice.tree)]
    return choice.act if others else None, ends
