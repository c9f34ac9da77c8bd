"""The odds of a chase from any moment of it: exact where they fit the budget, else sampled."""

from collections.abc import Mapping, Sequence

import numpy as np
from attrs import evolve

from chase.engine.action import Choice
from chase.engine.effects import Step
from chase.engine.ending import settle
from chase.engine.referee import Referee
from chase.engine.state import ChaseState, Status
from chase.engine.units import SECOND
from chase.odds.arrays import Array
from chase.odds.chooser import Chooser
from chase.odds.monte_carlo import simulate
from chase.odds.move_tables import Tables
from chase.odds.optimal_policy import OptimalPolicy
from chase.odds.progress import ProgressMeter
from chase.odds.results import Escape, Fate, Forecast, Method, Progress
from chase.odds.sampling import Sampler
from chase.odds.statistics import Statistics
from chase.scenario.model import Style

_MOST_RUNNER_STATES = 150_000
"""Tables that have grown past this are begun afresh at the next question."""

Prospects = list[tuple[float, ChaseState]]
"""Chases that have all had the same actions, each with its chance."""


class Forecaster:
    """It keeps its tables between questions, and is for one thread at a time.

    `styles` stand in for the runners' own. `progress` may raise, to cancel a question.
    """

    def __init__(self, referee: Referee, styles: Mapping[int, Style] | None = None) -> None:
        self.referee = referee
        self.styles = [(styles or {}).get(n, who.style) for n, who in enumerate(referee.runners)]
        self._policy = OptimalPolicy(Tables(referee, self.styles))
        self._tabled = not any(map(referee.automatic, range(len(self.styles))))
        """The tables hold only what runners do with the track, and not to each other."""
        self._chooser = Chooser(referee, self.styles)

    def escape(self, chase: ChaseState, progress: Progress | None = None) -> Escape:
        with self._begin(progress).part(1.0):
            return self._escape([(1.0, self._settled(chase))])

    def by_choice(
        self,
        chase: ChaseState,
        runner: int,
        choices: Sequence[Choice],
        progress: Progress | None = None,
    ) -> list[Escape]:
        """The odds after each choice, with everyone then following their style."""
        meter, answers = self._begin(progress), []
        for done, choice in enumerate(choices):
            steps = self.referee.outcomes(chase, runner, choice)
            with meter.part(1 / (len(choices) - done)):
                answers.append(self._escape([(p, self._settled(s.chase)) for p, s in steps]))
        return answers

    def forecast(self, chase: ChaseState, progress: Progress | None = None) -> Forecast:
        meter, chase = self._begin(progress), self._settled(chase)
        turns = self.referee.turns(chase)
        if turns and not self._tabled:
            return simulate(self._chooser, [(1.0, chase)], meter)
        stats = Statistics(self._policy.batch, turns[0].time if turns else self._last_time(chase))
        with meter.part(1.0):
            escape = self._escape([(1.0, chase)], stats)
        told = stats.forecast(escape)
        catches = dict(told.catches)
        for state in (state for state in chase.states if state.status is Status.CAUGHT):
            catches[state.node] = catches.get(state.node, 0.0) + 1
        return evolve(told, catches=catches, endings=told.endings or {stats.time / SECOND: 1.0})

    def best_choice(
        self, chase: ChaseState, runner: int, progress: Progress | None = None
    ) -> Choice:
        """The choice of a runner whose style here is `best`."""
        with self._begin(progress).part(1.0):
            return self._policy.choose(chase, runner)

    def _begin(self, progress: Progress | None) -> ProgressMeter:
        if len(self._policy.batch.states.items) > _MOST_RUNNER_STATES:
            self._policy = OptimalPolicy(Tables(self.referee, self.styles))
        meter = self._policy.batch.tables.meter = ProgressMeter(progress)
        meter.tick()
        return meter

    def _settled(self, chase: ChaseState) -> ChaseState:
        return settle(self.referee, Step(chase)).chase

    def _last_time(self, chase: ChaseState) -> int:
        turn_of = self.referee.turn_of
        return max((turn_of(r, n - 1).time for r, n in enumerate(chase.taken) if n), default=0)

    def _escape(self, prospects: Prospects, stats: Statistics | None = None) -> Escape:
        policy, batch = self._policy, self._policy.batch
        chases, chances = [chase for _, chase in prospects], np.array([p for p, _ in prospects])
        rows, order, meter = batch.rows(chases), batch.turn_order(*chases), batch.tables.meter
        if not batch.going(rows).any():
            return Escape(self._fates(chases[0], chances @ batch.fates(rows)))
        if not self._tabled:
            return simulate(self._chooser, prospects, meter).escape
        with meter.part(0.8 if batch.size == 2 else 0.1):
            values = policy.solver.values(rows, order)
        with meter.part(1.0):
            if values is None:
                sampled, margin, size = Sampler(policy, stats).run(rows, chances, order)
                fates = self._fates(chases[0], sampled)
                return Escape(fates, Method.SAMPLED, margin, size, policy.gave_way)
            if stats:
                policy.solver.trace(rows, order, stats)
        return Escape(self._fates(chases[0], chances @ values), best_gave_way=policy.gave_way)

    def _fates(self, chase: ChaseState, values: Array) -> dict[int, Fate]:
        """A quarry that the GM has taken out has no fate."""
        escaped, out = values.reshape(2, -1)
        # Rounding leaves a certain thing certain.
        table = np.array([escaped, 1 - escaped - out, out]).T.round(12).clip(0, 1) + 0.0
        rows = zip(self.referee.quarry, table.tolist(), strict=True)
        return {q: Fate(*row) for q, row in rows if chase.states[q].status is not Status.GONE}
