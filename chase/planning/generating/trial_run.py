"""Running one `sensible` runner down a track alone, to count its actions and decisions."""

from collections import defaultdict
from fractions import Fraction
from functools import cache

from attrs import frozen

from chase.engine.actions.waiting import leaving
from chase.engine.lineup import Lineup
from chase.engine.node import Kind
from chase.engine.roll_tree import leaves
from chase.engine.state import ChangedPieces, Position, RunnerState, Status
from chase.odds.style_policy import StylePolicy
from chase.planning.generating.seeded_random import round_stably
from chase.scenario.model import Act, Style

_NO_MARKS: ChangedPieces = frozenset()
_NEGLIGIBLE = Fraction(1, 200)
_MOST_ACTIONS = 200


@frozen
class TrialRun:
    """The average counts for one run. A decision is an action that offers a choice."""

    actions: Fraction
    decisions: Fraction
    careful: Fraction
    flat_out: Fraction


class TrialRunner:
    """Works out a `TrialRun` for one runner, from any node to the finish."""

    def __init__(self, lineup: Lineup, runner: int) -> None:
        self._course = lineup.courses[runner]
        self._policy = StylePolicy(lineup, runner, Style.SENSIBLE)
        self._step = cache(self._step_from)
        self.run = cache(self._run)

    def _run(self, node: int) -> TrialRun:
        """From the start of this node to the end."""
        chosen: dict[str | None, float] = defaultdict(float)
        going = {RunnerState(Position(self._course.onto(node, _NO_MARKS)[-1])): 1.0}
        for _ in range(_MOST_ACTIONS):
            now, going = going, defaultdict(float)
            for state, share in now.items():
                act, ends = self._step(state)
                chosen[act] += share
                for chance, after in ends:
                    going[after] += share * chance
            if round_stably(sum(going.values())) < _NEGLIGIBLE:
                break
        actions = sum(chosen.values())
        sums = actions, actions - chosen[None], chosen[Act.CAREFUL], chosen[Act.FLAT_OUT]
        return TrialRun(*map(round_stably, sums))

    def _step_from(self, state: RunnerState) -> tuple[str | None, list[tuple[float, RunnerState]]]:
        """The action chosen (None if forced), and the chance of each unfinished result."""
        choice, *others = self._policy.ranking(self._course, state, _NO_MARKS)
        ends = [(p, end.state) for p, end in leaves(choice.tree) if not self._is_over(end.state)]
        return choice.kind.word if others else None, ends

    def _is_over(self, state: RunnerState) -> bool:
        course = self._course
        arrived = course.nodes[state.node].kind is Kind.FINISH and not course.flees
        return state.status is not Status.RUNNING or arrived or leaving(course, state, _NO_MARKS)
