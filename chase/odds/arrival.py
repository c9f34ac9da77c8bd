"""Running one runner down the track alone, to see when it comes to each piece."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from chase.engine.action import Choice
from chase.engine.actions.waiting import AMBUSH, leaving
from chase.engine.lineup import Lineup
from chase.engine.node import Kind
from chase.engine.referee import Referee
from chase.engine.roll_tree import leaves
from chase.engine.state import Activity, ChangedPieces, RunnerState, Status
from chase.engine.track import Track
from chase.engine.units import SECOND
from chase.odds.results import Progress
from chase.odds.style_policy import StylePolicy
from chase.scenario.model import Style

_NOTHING: ChangedPieces = frozenset()
_NEGLIGIBLE, _MOST_ACTIONS = 1e-4, 2000


class Arrival(NamedTuple):
    """How likely a runner is to come to a node, and when it does so on average."""

    chance: float
    seconds: float


Arrivals = dict[int, Arrival]
"""One runner's, by node."""


class LoneStep(NamedTuple):
    """What a runner that is alone does in one state."""

    choice: Choice
    forced: bool
    onward: list[tuple[float, RunnerState]]
    """Each result that leaves it with more to do, and its chance."""
    entered: list[tuple[float, int]]
    """Each node that it may come to, and the chance."""


class LoneRunner:
    """A runner that follows a style with nobody else on the track. A pursuer follows `trail`."""

    def __init__(
        self, lineup: Lineup, runner: int, style: Style, trail: frozenset[int] = _NOTHING
    ) -> None:
        self._course, self._trail = lineup.courses[runner], trail
        self._policy = StylePolicy(lineup, runner, style)
        self._step = cache(self._step_from)

    def actions(
        self, first: RunnerState, least: float = 0.0
    ) -> Iterator[list[tuple[float, LoneStep]]]:
        """For each action in turn, all that it may be doing that has a chance over `least`."""
        going = {first: 1.0}
        while steps := [(share, self._step(it)) for it, share in going.items() if share > least]:
            yield steps
            going = defaultdict(float)
            for share, step in steps:
                for chance, after in step.onward:
                    going[after] += share * chance

    def _step_from(self, state: RunnerState) -> LoneStep:
        course = self._course.now(state)
        choice, *others = self._policy.ranking(course, state, _NOTHING, self._trail)
        ends = list(leaves(choice.tree))
        # A runner that can get no further would wait for ever.
        stuck = all(end.state == state for _, end in ends)
        onward = [(p, end.state) for p, end in ends if not (stuck or self._is_over(end.state))]
        entered = [(p, node) for p, end in ends for node in end.path if node > state.node]
        return LoneStep(choice, not others, onward, entered)

    def _is_over(self, state: RunnerState) -> bool:
        course = self._course
        arrived = course.nodes[state.node].kind is Kind.FINISH and not course.flees
        return state.status is not Status.RUNNING or arrived or leaving(course, state, _NOTHING)


def arrivals(referee: Referee, progress: Progress | None = None) -> dict[int, Arrivals]:
    """When each runner would come to each node, in its own style, if nobody got in its way.

    A pursuer takes the routes that its first quarry is likeliest to, or stays where it lies in
    wait. One who is carried has the times of its carrier.
    """
    start, found = referee.start().chase, dict[int, Arrivals]()
    carried = {n: it.carried_by for n, it in enumerate(referee.runners) if it.carried_by}
    for runner in (n for n in (*referee.quarry, *referee.pursuers) if n not in carried):
        state, trail = start.states[runner], _NOTHING
        state = state._replace(activity=Activity(), status=Status.RUNNING)
        chase = start.with_state(runner, state)
        if runner in referee.pursuers and (quarry := referee.quarry_of(chase, runner)) in found:
            likely = (node for node, it in found[quarry].items() if it.chance > 0.5)
            trail = frozenset(referee.track.routes_in(tuple(likely)))
        lurks = referee.holding(chase, runner) is AMBUSH
        found[runner] = _arrivals_of(referee, runner, state, trail, lurks, progress)
    return found | {n: found[referee.track.numbers[name]] for n, name in carried.items()}


def at_finish(track: Track, own: Arrivals) -> float | None:
    """The second at which a runner comes to a finish, on average. None if it never does."""
    ends = [it for node, it in own.items() if track[node].kind is Kind.FINISH]
    chance = sum(it.chance for it in ends)
    return sum(it.chance * it.seconds for it in ends) / chance if ends else None


def _arrivals_of(
    referee: Referee,
    runner: int,
    first: RunnerState,
    trail: frozenset[int],
    lurks: bool,
    progress: Progress | None,
) -> Arrivals:
    sheet = referee.runners[runner]
    style = Style.SENSIBLE if sheet.style is Style.BEST else sheet.style
    actions = LoneRunner(referee, runner, style, trail).actions(first, _NEGLIGIBLE)
    chances = defaultdict(float, {first.node: 1.0})
    enters = sheet.delay * referee.courses[runner].action_time
    times = defaultdict(float, {first.node: float(enters)})
    for taken, steps in enumerate(islice(actions, 0 if lurks else _MOST_ACTIONS), sheet.delay):
        if progress:
            progress(0)
        time = referee.turn_of(runner, taken).time
        for share, step in steps:
            for chance, node in step.entered:
                chances[node] += share * chance
                times[node] += share * chance * time
    return {node: Arrival(p, times[node] / p / SECOND) for node, p in sorted(chances.items()) if p}
