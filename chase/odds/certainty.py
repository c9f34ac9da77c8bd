"""Telling when a runner's style is sure to win a duel, so that nothing is left to decide."""

from chase.engine.state import ChaseState
from chase.odds.canonical import Canonical
from chase.odds.forecast import Forecaster
from chase.odds.results import SKETCH, Method, Progress


def cannot_lose(
    odds: Forecaster, chase: ChaseState, runner: int, progress: Progress | None = None
) -> bool:
    """Whether the runner's style wins from here whatever is rolled, with no fall that can hurt."""
    course = odds.referee.courses[runner]
    if Canonical(course).harm[chase.states[runner].node]:
        return False
    escape = odds.escape(chase, progress, SKETCH)
    return escape.method is Method.EXACT and escape.outright(course.runner.side) == 1
