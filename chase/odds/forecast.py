"""The odds of a chase from any moment of it: exact where they fit the budget, else sampled."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, reduce
from itertools import zip_longest
from operator import or_

import numpy as np
from attrs import evolve

from chase.engine.action import Choice
from chase.engine.effects import Step
from chase.engine.ending import settle
from chase.engine.lineup import ACTING, Turn
from chase.engine.referee import Referee
from chase.engine.state import IN_PLAY, ChaseState, Status
from chase.engine.units import SECOND
from chase.odds.arrays import Array
from chase.odds.batch_state import TurnOrder
from chase.odds.chooser import Chooser
from chase.odds.forward_pass import forward_pass
from chase.odds.monte_carlo import simulate
from chase.odds.move_tables import STAND_STILL, Tables
from chase.odds.moves import AllMoves, TooLargeError
from chase.odds.optimal_policy import OptimalPolicy
from chase.odds.progress import ProgressMeter
from chase.odds.results import SAMPLES, Escape, Fate, Forecast, Method, Progress
from chase.odds.sampling import Sampler, Start
from chase.odds.state_index import way_ends
from chase.odds.statistics import Statistics
from chase.scenario.model import Style

_MOST_RUNNER_STATES = 150_000
"""Tables that have grown past this are begun afresh at the next question."""
_LONG_TRACK = 150
"""Nodes. A duel on a longer track is first tried by a forward pass, in case it ends early."""

Question = Sequence[tuple[float, ChaseState]]
"""Chases that have all had the same actions, each with its chance."""


class Forecaster:
    """Answers questions about one scenario's odds, and keeps its tables between them.

    `styles` stand in for the runners' own. `progress` may raise, to cancel a question. With fewer
    `samples` than usual, a crowd is sampled at once, with no try at an exact answer.
    """

    def __init__(self, referee: Referee, styles: Mapping[int, Style] | None = None) -> None:
        self.referee = referee
        self.styles = [(styles or {}).get(n, who.style) for n, who in enumerate(referee.runners)]
        self._policies = lru_cache(2)(
            lambda ends: OptimalPolicy(Tables(referee, self.styles, ends, self._chooser.policy))
        )
        self._chooser = Chooser(referee, self.styles)
        self.work = 0.0
        """What `compare` has cost so far, as `Tables.work` counts it."""

    def restyled(self, styles: Mapping[int, Style]) -> "Forecaster":
        """A forecaster for other styles, which shares what each style has worked out."""
        other = Forecaster(self.referee, styles)
        other._chooser.policy = self._chooser.policy
        return other

    def escape(
        self, chase: ChaseState, progress: Progress | None = None, samples: int = SAMPLES
    ) -> Escape:
        return self.compare([[(1.0, chase)]], progress, samples)[0]

    def by_choice(
        self,
        chase: ChaseState,
        runner: int,
        choices: Sequence[Choice],
        progress: Progress | None = None,
        samples: int = SAMPLES,
    ) -> list[Escape]:
        """The odds after each choice, with everyone then following their style."""
        outcomes = (self.referee.outcomes(chase, runner, choice) for choice in choices)
        questions = [[(chance, step.chase) for chance, step in each] for each in outcomes]
        return self.compare(questions, progress, samples)

    def compare(
        self,
        questions: Sequence[Question],
        progress: Progress | None = None,
        samples: int = SAMPLES,
    ) -> list[Escape]:
        """The odds for each question. Those at the same moment are worked out in one batch.

        With fewer `samples` than usual, so are a crowd's later moments, if they are given in order.
        """
        meter, answers = ProgressMeter(progress), dict[int, Escape]()
        moments: dict[tuple[int, ...], dict[int, Question]] = {}
        for number, question in enumerate(questions):
            settled = [(chance, self._settled(chase)) for chance, chase in question]
            moments.setdefault(settled[0][1].taken, {})[number] = settled
        batches: list[dict[int, Question]] = []
        joins: dict[int, Turn] = {}
        for alike in moments.values():
            turn = self._joins_at(batches[-1], alike) if batches and samples < SAMPLES else None
            if turn:
                batches[-1] |= alike
                joins |= dict.fromkeys(alike, turn)
            else:
                batches.append(alike)
        for done, alike in enumerate(batches):
            policy = self._policy_for([c for each in alike.values() for _, c in each], meter)
            before = policy.batch.tables.work
            with meter.part(1 / (len(batches) - done)):
                later = [joins.get(number) for number in alike]
                found = self._answers(policy, list(alike.values()), samples, later=later)
            self.work += policy.batch.tables.work - before
            answers.update(zip(alike, found, strict=True))
        return [answers[number] for number in range(len(questions))]

    def forecast(
        self, chase: ChaseState, progress: Progress | None = None, samples: int = SAMPLES
    ) -> Forecast:
        """The odds, with where the catches come, how long it lasts and how close it is."""
        meter, chase = ProgressMeter(progress), self._settled(chase)
        policy, turns = self._policy_for([chase], meter), self.referee.turns(chase)
        if turns and not self.tables_cover(chase):
            return simulate(self._chooser, [(1.0, chase)], meter, samples)
        stats = Statistics(policy.batch, turns[0].time if turns else self._last_time(chase))
        with meter.part(1.0):
            [escape] = self._answers(policy, [[(1.0, chase)]], samples, stats)
        told = stats.forecast(escape)
        catches = dict(told.catches)
        for state in (state for state in chase.states if state.status is Status.CAUGHT):
            catches[state.node] = catches.get(state.node, 0.0) + 1
        return evolve(told, catches=catches, endings=told.endings or {stats.time / SECOND: 1.0})

    def best_choice(
        self, chase: ChaseState, runner: int, progress: Progress | None = None
    ) -> Choice:
        """The choice of a runner whose style here is `best`."""
        policy = self._policy_for([chase], meter := ProgressMeter(progress))
        with meter.part(1.0):
            return policy.choose(chase, runner)

    def tables_cover(self, chase: ChaseState) -> bool:
        """They do not hold a style's own kinds of action, nor a hold that a power may break."""
        runners = self.referee.runners
        if any(map(self.referee.automatic, range(len(runners)))):
            return False
        harm = any(power.auto and power.damage for sheet in runners for power in sheet.powers)
        harm = harm or any(it.power for state in chase.states for it in state.resources.pending)
        return not (harm and any(state.activity.held for state in chase.states))

    def _joins_at(self, batch: dict[int, Question], later: dict[int, Question]) -> Turn | None:
        """The turn at which a sampled run of the batch comes to a later moment, if it does."""
        turn_of, taken = self.referee.turn_of, next(iter(batch.values()))[0][1].taken
        firsts = [c for each in batch.values() if each[0][1].taken == taken for _, c in each]
        chases = [chase for each in later.values() for _, chase in each]
        if _is_duel(firsts) or _is_duel(chases) or not all(map(self.tables_cover, firsts + chases)):
            return None
        acting, then = _acting(chases), chases[0].taken
        turn = min((turn_of(runner, then[runner]) for runner in acting), default=None)
        in_step = turn and all(
            then[r] == taken[r] or (then[r] > taken[r] and turn_of(r, then[r] - 1) < turn)
            for r in acting
        )
        return turn if in_step and acting <= _acting(firsts) else None

    def _policy_for(self, chases: list[ChaseState], meter: ProgressMeter) -> OptimalPolicy:
        meter.tick()
        hampered = {
            tuple((s.resources.ongoing, s.resources.carrying) for s in c.states): c for c in chases
        }
        ends = reduce(or_, (way_ends(self.referee, chase) for chase in hampered.values()))
        if len(self._policies(ends).batch.states.items) > _MOST_RUNNER_STATES:
            self._policies.cache_clear()
        policy: OptimalPolicy = self._policies(ends)
        policy.batch.tables.meter = meter
        return policy

    def _settled(self, chase: ChaseState) -> ChaseState:
        return settle(self.referee, Step(chase)).chase

    def _last_time(self, chase: ChaseState) -> int:
        turn_of = self.referee.turn_of
        return max((turn_of(r, n - 1).time for r, n in enumerate(chase.taken) if n), default=0)

    def _answers(
        self,
        policy: OptimalPolicy,
        questions: list[Question],
        samples: int,
        stats: Statistics | None = None,
        later: Sequence[Turn | None] = (),
    ) -> list[Escape]:
        batch, meter = policy.batch, policy.batch.tables.meter
        chases = [chase for question in questions for _, chase in question]
        starts = [
            Start(batch.rows([chase for _, chase in each]), np.array([p for p, _ in each]), turn)
            for each, turn in zip_longest(questions, later)
        ]
        firsts, order = [each[0][1] for each in questions], batch.turn_order(*chases)
        if not any(batch.going(start.rows).any() for start in starts):
            ended = (start.chances @ batch.fates(start.rows) for start in starts)
            return list(map(self._escape, firsts, ended))
        if not all(map(self.tables_cover, chases)):
            return [simulate(self._chooser, each, meter, samples).escape for each in questions]
        if (duel := _is_duel(chases)) or samples >= SAMPLES:
            with meter.part(0.8 if duel else 0.1), suppress(TooLargeError):
                exact = map(self._escape, firsts, _exactly(policy, starts, order, stats))
                return [evolve(each, best_gave_way=policy.gave_way) for each in exact]
        with meter.part(1.0):
            values, margin, size = Sampler(policy, samples, chases[0].taken, stats).run(
                starts, order
            )
        return [
            evolve(
                each,
                method=Method.SAMPLED,
                margin=margin,
                samples=size,
                best_gave_way=policy.gave_way,
            )
            for each in map(self._escape, firsts, values)
        ]

    def _escape(self, chase: ChaseState, values: Array) -> Escape:
        """A carried quarry has its carrier's fate, and one that the GM has taken out has none."""
        quarry = self.referee.quarry
        escaped, out = values[: 2 * len(quarry)].reshape(2, -1)
        # Rounding leaves a certain thing certain.
        table = np.array([escaped, 1 - escaped - out, out]).T.round(12).clip(0, 1) + 0.0
        fates = dict(zip(quarry, map(Fate._make, table.tolist()), strict=True))
        for carrier in quarry:
            if carried := chase.states[carrier].resources.carrying:
                fates[self.referee.track.numbers[carried]] = fates[carrier]
        together = values[2 * len(quarry) :] if quarry[1:] else escaped.repeat(2)
        all_escape, any_escape = together.round(12).clip(0, 1).tolist()
        kept = {q: fate for q, fate in fates.items() if chase.states[q].status is not Status.GONE}
        return Escape(kept, all_escape, any_escape)


def _is_duel(chases: list[ChaseState]) -> bool:
    return all(sum(state.status in IN_PLAY for state in chase.states) <= 2 for chase in chases)


def _acting(chases: list[ChaseState]) -> set[int]:
    return {n for chase in chases for n, it in enumerate(chase.states) if it.status in ACTING}


def _exactly(
    policy: OptimalPolicy, starts: list[Start], order: TurnOrder, stats: Statistics | None
) -> Array:
    """The mean of `Batch.fates` for each start. Raises TooLargeError."""
    batch, solver = policy.batch, policy.solver
    rows, chances = np.hstack([s.rows for s in starts]), np.hstack([s.chances for s in starts])
    questions = np.arange(len(starts)).repeat([len(start.chances) for start in starts])
    first = AllMoves(batch.tables, rows, np.full(len(chances), STAND_STILL))
    solver.referee.prepare(first, order)
    rows, chances = first.rows, chances[first.sources] * first.chances
    values = None
    long_duel = batch.size == 2 and len(batch.referee.track.nodes) > _LONG_TRACK
    if (
        long_duel
        and len(starts) == 1
        and not (solver.size or any(map(batch.is_best, batch.runners)))
    ):
        values = forward_pass(policy, rows, chances, order, stats)
    if values is None:
        if (each := solver.values(rows, order)) is None:
            raise TooLargeError
        values = (questions[first.sources] == np.arange(len(starts))[:, None]) * chances @ each
        if stats:
            solver.trace(rows, chances, order, stats)
    if stats:
        for _, nodes, shares in first.catches:
            stats.caught(nodes, shares)
    return values
