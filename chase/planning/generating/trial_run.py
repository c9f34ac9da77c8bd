"""Running one `sensible` runner down a track alone, to count its actions and decisions."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import islice

from attrs import frozen

from chase.engine.lineup import Lineup
from chase.engine.state import ChangedPieces, Position, RunnerState
from chase.odds.arrival import LoneRunner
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
        self._alone = LoneRunner(lineup, runner, Style.SENSIBLE)
        self.run = cache(self._run)

    def _run(self, node: int) -> TrialRun:
        """From the start of this node to the end."""
        chosen: dict[str | None, float] = defaultdict(float)
        first = RunnerState(Position(self._course.onto(node, _NO_MARKS)[-1]))
        for steps in islice(self._alone.actions(first), _MOST_ACTIONS):
            if round_stably(sum(share for share, _ in steps)) < _NEGLIGIBLE:
                break
            for share, step in steps:
                chosen[None if step.forced else step.choice.kind.word] += share
        actions = sum(chosen.values())
        sums = actions, actions - chosen[None], chosen[Act.CAREFUL], chosen[Act.FLAT_OUT]
        return TrialRun(*map(round_stably, sums))
