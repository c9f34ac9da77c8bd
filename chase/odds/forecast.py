"""The odds of a chase from any moment of it: exact where they fit the budget, else sampled."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, reduce
from operator import or_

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
from chase.odds.move_tables import STAND_STILL, Tables
from chase.odds.moves import AllMoves, TooLargeError
from chase.odds.optimal_policy import OptimalPolicy
from chase.odds.progress import ProgressMeter
from chase.odds.results import Escape, Fate, Forecast, Method, Progress
from chase.odds.sampling import Sampler
from chase.odds.state_index import way_ends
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
        self._policies = lru_cache(2)(
            lambda ends: OptimalPolicy(Tables(referee, self.styles, ends))
        )
        self._chooser = Chooser(referee, self.styles)

    def escape(self, chase: ChaseState, progress: Progress | None = None) -> Escape:
        with self._begin(chase, progress).part(1.0):
            return self._escape([(1.0, self._settled(chase))])

    def by_choice(
        self,
        chase: ChaseState,
        runner: int,
        choices: Sequence[Choice],
        progress: Progress | None = None,
    ) -> list[Escape]:
        """The odds after each choice, with everyone then following their style."""
        meter, answers = self._begin(chase, progress), []
        for done, choice in enumerate(choices):
            steps = self.referee.outcomes(chase, runner, choice)
            with meter.part(1 / (len(choices) - done)):
                answers.append(self._escape([(p, self._settled(s.chase)) for p, s in steps]))
        return answers

    def forecast(self, chase: ChaseState, progress: Progress | None = None) -> Forecast:
        meter, chase = self._begin(chase, progress), self._settled(chase)
        turns = self.referee.turns(chase)
        if turns and not self.tables_cover(chase):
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
        with self._begin(chase, progress).part(1.0):
            return self._policy.choose(chase, runner)

    def _begin(self, chase: ChaseState, progress: Progress | None) -> ProgressMeter:
        self._meter = ProgressMeter(progress)
        self._meter.tick()
        self._use_tables_for(chase)
        return self._meter

    def _use_tables_for(self, *chases: ChaseState) -> OptimalPolicy:
        ends = reduce(or_, (way_ends(self.referee, chase) for chase in chases))
        if len(self._policies(ends).batch.states.items) > _MOST_RUNNER_STATES:
            self._policies.cache_clear()
        self._policy: OptimalPolicy = self._policies(ends)
        self._policy.batch.tables.meter = self._meter
        return self._policy

    def tables_cover(self, chase: ChaseState) -> bool:
        """They do not hold a style's own kinds of action, nor a hold that a power may break."""
        runners = self.referee.runners
        if any(map(self.referee.automatic, range(len(runners)))):
            return False
        harm = any(power.auto and power.damage for sheet in runners for power in sheet.powers)
        harm = harm or any(it.power for state in chase.states for it in state.resources.pending)
        return not (harm and any(state.activity.held for state in chase.states))

    def _settled(self, chase: ChaseState) -> ChaseState:
        return settle(self.referee, Step(chase)).chase

    def _last_time(self, chase: ChaseState) -> int:
        turn_of = self.referee.turn_of
        return max((turn_of(r, n - 1).time for r, n in enumerate(chase.taken) if n), default=0)

    def _escape(self, prospects: Prospects, stats: Statistics | None = None) -> Escape:
        chases, chances = [chase for _, chase in prospects], np.array([p for p, _ in prospects])
        policy = self._policy if stats else self._use_tables_for(*chases)
        batch, meter = policy.batch, self._meter
        rows, order = batch.rows(chases), batch.turn_order(*chases)
        if not batch.going(rows).any():
            return Escape(self._fates(chases[0], chances @ batch.fates(rows)))
        if not all(map(self.tables_cover, chases)):
            return simulate(self._chooser, prospects, meter).escape
        values = None
        with meter.part(0.8 if batch.size == 2 else 0.1), suppress(TooLargeError):
            start = AllMoves(batch.tables, rows, np.full(len(chases), STAND_STILL))
            policy.solver.referee.prepare(start, order)
            values = policy.solver.values(start.rows, order)
        with meter.part(1.0):
            if values is None:
                sampled, margin, size = Sampler(policy, stats).run(rows, chances, order)
                fates = self._fates(chases[0], sampled)
                return Escape(fates, Method.SAMPLED, margin, size, policy.gave_way)
            chances = chances[start.sources] * start.chances
            if stats:
                for _, nodes, shares in start.catches:
                    stats.caught(nodes, shares)
                policy.solver.trace(start.rows, chances, order, stats)
        return Escape(self._fates(chases[0], chances @ values), best_gave_way=policy.gave_way)

    def _fates(self, chase: ChaseState, values: Array) -> dict[int, Fate]:
        """A carried quarry has its carrier's fate, and one that the GM has taken out has none."""
        escaped, out = values.reshape(2, -1)
        # Rounding leaves a certain thing certain.
        table = np.array([escaped, 1 - escaped - out, out]).T.round(12).clip(0, 1) + 0.0
        fates = dict(zip(self.referee.quarry, map(Fate._make, table.tolist()), strict=True))
        for carrier in self.referee.quarry:
            if carried := chase.states[carrier].resources.carrying:
                fates[self.referee.track.numbers[carried]] = fates[carrier]
        return {q: fate for q, fate in fates.items() if chase.states[q].status is not Status.GONE}
