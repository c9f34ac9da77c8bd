"""Where chases end, when, and how close they are on the way."""

from collections import Counter

import numpy as np

from chase.engine import gaps
from chase.engine.units import FOOT, SECOND
from chase.odds.arrays import Array
from chase.odds.batch_state import Batch
from chase.odds.results import Band, Escape, Forecast
from chase.odds.state_index import OUT

_SHARES = np.array([0.1, 0.5, 0.9])
_WORTH_A_BAND = 0.005
_MOST_LOOKED_AT = 4096


class Statistics:
    """Collects the figures for the charts, one action at a time. `time` is the present action's."""

    def __init__(self, batch: Batch, time: int) -> None:
        self._batch, self._start = batch, time
        self._beat = max(batch.referee.courses[runner].action_time for runner in batch.runners)
        self.clear()

    def clear(self) -> None:
        self.time = self._next_look = self._start
        self._catches = np.zeros(len(self._batch.referee.track.nodes))
        self._endings: Counter[float] = Counter()
        self._gaps: list[Band] = []

    def caught(self, nodes: Array, weights: Array | float) -> None:
        np.add.at(self._catches, nodes, weights)

    def ended(self, chance: float) -> None:
        if chance > 0:
            self._endings[self.time / SECOND] += chance  # type: ignore[assignment]

    def wants_gaps(self, going: float) -> bool:
        """Once to each action of the slowest runner, so that turn order makes no saw teeth."""
        return self.time >= self._next_look and going >= _WORTH_A_BAND

    def record_gaps(self, rows: Array, going: float, weights: Array | None = None) -> None:
        if weights is None:
            rows = rows[:, :_MOST_LOOKED_AT]
            weights = np.ones(rows.shape[1])
        feet = self._closest(rows)
        order = feet.argsort()
        below = weights[order].cumsum()
        band = feet[order[below.searchsorted(_SHARES * below[-1])]]
        self._gaps.append(Band(self.time / SECOND, going, *band.tolist()))
        self._next_look += self._beat

    def forecast(self, escape: Escape) -> Forecast:
        catches = {node: chance for node, chance in enumerate(self._catches.tolist()) if chance}
        return Forecast(escape, catches, dict(self._endings), tuple(self._gaps))

    def _closest(self, rows: Array) -> Array:
        """In each chase, the feet between the closest pursuer and quarry."""
        batch, least = self._batch, np.full(rows.shape[1], np.inf)
        for pursuer in rows[batch.pursuers]:
            apart = np.abs(gaps.gap(*batch.states.between(pursuer, rows[batch.quarry]))) / FOOT
            in_play = (rows[batch.quarry] > OUT) & (pursuer > OUT)
            least = np.minimum(least, np.where(in_play, apart, np.inf).min(0))
        return least
