"""What the odds come to. Nothing here needs NumPy."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import NamedTuple

from attrs import frozen

from chase.scenario.model import Scenario, Side, Style

Progress = Callable[[float], object]
"""Told the share of the work that is done. It may raise, to cancel the work."""


SAMPLES, ROUGH = 38_416, 2_401
"""The chases to sample for half a point either way, or for two points, 95 times in 100."""
SKETCH = 400
"""Enough for a search, which gives every try the same dice and checks its answer afterwards."""


def is_crowd(scenario: Scenario) -> bool:
    return len(scenario.runners) > 2


def quick_styles(scenario: Scenario, samples: int) -> dict[int, Style]:
    """Everyone's style. For a crowd's small sample, `sensible` stands in for the slow `best`."""
    hurried = samples < SAMPLES and is_crowd(scenario)
    return {
        number: Style.SENSIBLE if hurried and runner.style is Style.BEST else runner.style
        for number, runner in enumerate(scenario.runners)
    }


class Method(StrEnum):
    """How some odds were worked out."""

    EXACT = "exact"
    SAMPLED = "sampled"


class Fate(NamedTuple):
    """One quarry's chances, which add up to 1."""

    escaped: float
    caught: float
    out: float

    def won(self, side: Side) -> float:
        """The chance that `side` wins. The pursuers do if the quarry is caught or put out."""
        return self.escaped if side is Side.QUARRY else self.caught + self.out


@frozen
class Escape:
    """The chances of a chase's quarry, and how they were worked out."""

    fates: Mapping[int, Fate]
    """By the quarry's number among the runners."""
    all_escape: float
    """The chance that every one of them gets away."""
    any_escape: float
    method: Method = Method.EXACT
    margin: float = 0.0
    """A sampled chance is within this of the truth, 95 times in 100."""
    samples: int = 0
    best_gave_way: bool = False
    """The chase was too large for best play, so `sensible` stood in for some of it."""

    @property
    def mean(self) -> float:
        """The chance of escape of a quarry picked at random: in a duel, of the only one."""
        return sum(fate.escaped for fate in self.fates.values()) / max(1, len(self.fates))

    def outright(self, side: Side) -> float:
        """The chance that a side wins outright: everyone gets away, or nobody does."""
        return self.all_escape if side is Side.QUARRY else 1 - self.any_escape


class Band(NamedTuple):
    """The gap in feet at one moment, over the chases that are still going."""

    seconds: float
    going: float
    """The chance that the chase is still going."""
    low: float
    median: float
    high: float
    """One chase in ten is below `low`, and one in ten above `high`."""


@frozen
class Forecast:
    """The chances of escape, with the figures for the charts."""

    escape: Escape
    catches: Mapping[int, float]
    """The catches to expect at each node; in a duel, the chance of one there."""
    endings: Mapping[float, float]
    """The chance that the last action comes at each second of the chase's clock, in order."""
    gaps: tuple[Band, ...]
    """Between the closest quarry and pursuer."""

    @property
    def mean_seconds(self) -> float:
        return sum(seconds * chance for seconds, chance in self.endings.items())

    def over_by(self, share: float) -> float:
        """The second by which so large a share of chases have ended."""
        seconds = 0.0
        for seconds, chance in self.endings.items():  # noqa: B007 - the last one is the answer
            if (share := share - chance) <= 1e-9:
                break
        return seconds
