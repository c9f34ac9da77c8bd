"""The odds of a scenario from its start, as it stands or with some keys changed."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import evolve

from chase.engine.referee import Referee
from chase.engine.reuse import reuse_choices
from chase.engine.track import Track
from chase.odds.forecast import Forecaster
from chase.odds.results import ROUGH, SAMPLES, Escape, Forecast, Progress, is_crowd, quick_styles
from chase.planning.parts import Edit, reach
from chase.scenario.faults import BadFileError
from chase.scenario.model import NONE, Scenario
from chase.scenario.reading import from_table
from chase.scenario.writing import to_table

_KEPT = 2
_NODE_WORK = 250e-6
"""What it takes to lay out one node for one runner."""


def forecast_of(referee: Referee, progress: Progress | None = None) -> Forecast:
    return Forecaster(referee).forecast(referee.start().chase, progress)


def forecasts_of(referee: Referee, progress: Progress | None = None) -> Iterator[Forecast]:
    """For a crowd, a quick and rough forecast; and then, for any chase, the full one."""
    scenario, start, forecaster = referee.scenario, referee.start().chase, Forecaster(referee)
    if is_crowd(scenario):
        styles = quick_styles(scenario, ROUGH)
        same = list(styles.values()) == forecaster.styles
        yield (forecaster if same else Forecaster(referee, styles)).forecast(start, progress, ROUGH)
    yield forecaster.forecast(start, progress)


class Variants:
    """The odds of scenarios that differ a little, with as much work shared as can be.

    Those that differ only in starts and delays have one set of tables. The rest reuse the
    choices of the first scenario wherever a change leaves them the same.
    """

    def __init__(self, first: Scenario) -> None:
        self._first = Forecaster(Referee(Track(first)))
        self._recent = deque[Forecaster](maxlen=_KEPT)
        self.work = 0.0
        """What the answers have cost, as `Tables.work` counts it."""

    def escape(
        self, scenario: Scenario, progress: Progress | None = None, samples: int = SAMPLES
    ) -> Escape:
        return self.compare([scenario], progress, samples)[0]

    def compare(
        self, scenarios: Sequence[Scenario], progress: Progress | None, samples: int
    ) -> list[Escape]:
        """The odds of scenarios that differ from one another only in starts and delays."""
        forecaster = self.forecaster(scenarios[0])
        starts = [[(1.0, forecaster.referee.start(each.runners).chase)] for each in scenarios]
        before = forecaster.work
        found = forecaster.compare(starts, progress, samples)
        self.work += forecaster.work - before
        return found

    def forecaster(self, scenario: Scenario) -> Forecaster:
        wanted = _unplaced(scenario)
        for known in (self._first, *self._recent):
            if _unplaced(known.referee.scenario) == wanted:
                return known
        referee = Referee(Track(scenario))
        reuse_choices(referee, self._first.referee)
        self._recent.append(made := Forecaster(referee))
        self.work += _NODE_WORK * len(referee.track.nodes) * len(referee.runners)
        return made


def _unplaced(scenario: Scenario) -> Scenario:
    runners = tuple(evolve(runner, start=NONE, delay=0) for runner in scenario.runners)
    return evolve(scenario, runners=runners, replay=())


def varied(scenario: Scenario, edits: Iterable[Edit]) -> Scenario | None:
    """The scenario with these edits made, or None if that is invalid."""
    table = to_table(evolve(scenario, replay=()))
    table.setdefault("finish", {})
    for address, key, value in edits:
        part: dict[str, Any] = reach(table, address)
        part.pop(key, None)
        if value is not None:
            part[key] = value
    try:
        return from_table(table, "")
    except BadFileError:
        return None


def share(progress: Progress | None, done: float, of: float) -> Progress | None:
    """A progress callback for job number `done`, out of `of` equal jobs."""
    return progress and (lambda part: progress(min(1.0, (done + part) / of)))
