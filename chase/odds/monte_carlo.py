"""Plain Monte Carlo: whole chases run one by one through the engine itself.

It is far slower than the tables, but needs no array code, so it answers for any rule.
"""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from random import Random
from typing import TypeVar

from chase.engine.state import ChaseState, Status
from chase.engine.units import SECOND
from chase.odds.chooser import Chooser
from chase.odds.progress import ProgressMeter
from chase.odds.results import SAMPLES, Escape, Fate, Forecast, Method
from chase.odds.sampling import SEED, Z95

T = TypeVar("T")
_FATES = (Status.ESCAPED, Status.CAUGHT, Status.OUT)
MOST_ACTIONS = 30_000
"""No chase is begun after so many actions in all, so the answer is the same on any machine."""


def simulate(
    chooser: Chooser,
    starts: Sequence[tuple[float, ChaseState]],
    meter: ProgressMeter,
    samples: int = SAMPLES,
) -> Forecast:
    """The odds from states that each have a chance. The forecast has no chart of the gap."""
    referee, dice = chooser.referee, Random(SEED)
    fates, catches, endings = Counter[tuple[int, Status]](), Counter[int](), Counter[float]()
    runs = actions = all_away = any_away = 0
    most = MOST_ACTIONS if samples >= SAMPLES else MOST_ACTIONS // 10
    while runs < samples and actions < most:
        meter.tick(actions / most)
        chase, time = _drawn(dice, starts), 0
        while (runner := referee.acting(chase)) is not None:
            time = referee.turns(chase)[0].time
            choice = chooser.choose(chase, runner)
            chase = _drawn(dice, list(referee.outcomes(chase, runner, choice))).chase
            actions += 1
        runs += 1
        fates.update((quarry, chase.states[quarry].status) for quarry in referee.quarry)
        ends = {chase.states[quarry].status for quarry in referee.quarry} - {Status.GONE}
        all_away += ends == {Status.ESCAPED}
        any_away += Status.ESCAPED in ends
        catches.update(state.node for state in chase.states if state.status is Status.CAUGHT)
        endings[time / SECOND] += 1
    shares = {
        quarry: Fate(*(fates[quarry, its] / runs for its in _FATES))
        for quarry in referee.quarry
        if not fates[quarry, Status.GONE]
    }
    return Forecast(
        Escape(
            shares, all_away / runs, any_away / runs, Method.SAMPLED, Z95 / 2 / sqrt(runs), runs
        ),
        {node: count / runs for node, count in catches.items()},
        {seconds: endings[seconds] / runs for seconds in sorted(endings)},
        (),
    )


def _drawn(dice: Random, ways: Sequence[tuple[float, T]]) -> T:
    chances, items = zip(*ways, strict=True)
    drawn: T = dice.choices(items, chances)[0]
    return drawn
