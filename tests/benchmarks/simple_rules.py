"""Rules of thumb for pace and wind, as styles whose exact odds can be worked out.

Each picks its routes, its tricks and its way past an obstacle as `sensible` does.
"""

from functools import cache, partial

from chase.engine.actions.wind import spends_wind, wind_change
from chase.engine.roll_tree import leaves
from chase.odds.forecast import Forecaster
from chase.odds.orders import keeping
from chase.odds.style_policy import StylePolicy
from chase.scenario.model import Style

LAST_STRIDES = 4


def priced(price, course, state, ranked):
    """The most feet an action, with a point of wind counted as `price` strides."""
    first, track = ranked[0], course.track

    def worth(choice):
        ends = [(chance, end.state) for chance, end in leaves(choice.tree)]
        gone = sum(p * (choice.distance if not end.owed else fall(end)) for p, end in ends)
        actions = 1 + sum(p * end.owed for p, end in ends)
        return gone / actions + price * course.stride * wind_change(course, state, choice)

    def fall(end):
        return max(0, track.left(state) - track.left(end))

    if not first.kind.travels:
        return ranked
    moves = [it for it in ranked if it.kind.travels and it.routes in ((), first.routes)]
    return sorted((it for it in moves if it.kind.word != "hide"), key=worth, reverse=True) or ranked


def spending(course, state, ranked):
    on_its_way = [it for it in ranked if it.routes in ((), ranked[0].routes)]
    return keeping(on_its_way, spends_wind) if ranked[0].kind.word != "trick" else ranked


def hoarding(course, state, ranked):
    if course.track.left(state) <= LAST_STRIDES * course.stride:
        return ranked
    return keeping(ranked, lambda choice: not spends_wind(choice))


RULES = {
    "most feet an action": partial(priced, 0),
    "spend wind at once": spending,
    "hoard wind": hoarding,
    **{f"wind at {price} strides": partial(priced, price) for price in (0.2, 0.35, 0.5)},
}


class RulePolicy(StylePolicy):
    def __init__(self, rule, lineup, runner):
        super().__init__(lineup, runner, Style.SENSIBLE)
        self.rule = rule

    def ranking(self, course, state, marks, cues=frozenset()):
        ranked = super().ranking(course, state, marks, cues)
        return list(self.rule(course.now(state), state, ranked))


def following(rule, forecaster: Forecaster, player):
    """A forecaster in which the player follows a rule."""
    other = forecaster.restyled({player: Style.SENSIBLE})
    usual, own = other._chooser.policy, cache(partial(RulePolicy, rule, other.referee))
    other._chooser.policy = lambda n, style: own(n) if n == player else usual(n, style)
    return other
