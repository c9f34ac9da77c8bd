"""Where chases end, when, and how close they are on the way."""

from collections import Counter

import numpy as np

from chase.engine.units import FOOT, SECOND
from chase.odds.arrays import Array
from chase.odds.batch_state import Cast
from chase.odds.results import Band, Escape, Forecast
from chase.odds.state_index import OUT

_SHARES = np.array([0.1, 0.5, 0.9])
_WORTH_A_BAND = 0.005
_MOST_LOOKED_AT = 4096


class Tally:
    """It is told of each action in turn. `time` is that of the action in hand."""

    def __init__(self, cast: Cast, time: int) -> None:
        self._cast, self.time = cast, time
        self._catches = np.zeros(len(cast.referee.track.nodes))
        self._endings: Counter[float] = Counter()
        self._gaps: list[Band] = []
        self._beat = max(cast.referee.courses[runner].action_time for runner in cast.runners)
        self._next_look = time

    def caught(self, nodes: Array, weights: Array | float) -> None:
        np.add.at(self._catches, nodes, weights)

    def ended(self, chance: float) -> None:
        if chance > 0:
            self._endings[self.time / SECOND] += chance  # type: ignore[assignment]

    def wants_a_look(self, going: float) -> bool:
        """Once to each action of the slowest runner, so that turn order makes no saw teeth."""
        return self.time >= self._next_look and going >= _WORTH_A_BAND

    def look(self, rows: Array, going: float, weights: Array | None = None) -> None:
        if weights is None:
            rows = rows[:, :_MOST_LOOKED_AT]
            weights = np.ones(rows.shape[1])
        gaps = self._closest(rows)
        order = gaps.argsort()
        below = weights[order].cumsum()
        band = gaps[order[below.searchsorted(_SHARES * below[-1])]]
        self._gaps.append(Band(self.time / SECOND, going, *band.tolist()))
        self._next_look += self._beat

    def forecast(self, escape: Escape) -> Forecast:
        catches = {node: chance for node, chance in enumerate(self._catches.tolist()) if chance}
        return Forecast(escape, catches, dict(self._endings), tuple(self._gaps))

    def _closest(self, rows: Array) -> Array:
        cast, left = self._cast, self._cast.standings.left
        pursuers, gaps = left(rows[cast.pursuers]), np.full(rows.shape[1], np.inf)
        for quarry in rows[cast.quarry]:
            apart = abs(pursuers - left(quarry)).min(0).astype(float) / FOOT
            gaps = np.where(quarry > OUT, np.minimum(gaps, apart), gaps)
        return gaps
