"""The odds of a scenario from its start, as it stands or with some keys changed."""

from collections.abc import Iterable
from typing import Any

from attrs import evolve

from chase.engine.referee import Referee
from chase.engine.track import Track
from chase.odds.forecast import Forecaster
from chase.odds.results import Escape, Forecast, Progress
from chase.planning.parts import Edit, reach
from chase.scenario.faults import BadFileError
from chase.scenario.model import Scenario
from chase.scenario.reading import from_table
from chase.scenario.writing import to_table


def forecast_of(referee: Referee, progress: Progress | None = None) -> Forecast:
    return Forecaster(referee).forecast(referee.start().chase, progress)


def escape_of(scenario: Scenario, progress: Progress | None = None) -> Escape:
    referee = Referee(Track(scenario))
    return Forecaster(referee).escape(referee.start().chase, progress)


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
