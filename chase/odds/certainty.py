"""Telling when the result of a duel is certain, so that nothing is left to decide."""

from chase.engine.state import ChaseState
from chase.odds.canonical import Canonical
from chase.odds.forecast import Forecaster
from chase.odds.results import SKETCH, Method, Progress
from chase.scenario.model import Style


def certain_result(
    odds: Forecaster, chase: ChaseState, runner: int, progress: Progress | None = None
) -> bool | None:
    """True if the runner's style is sure to win, and False if even best play is sure to lose.

    It is None while either could happen, and while a fall that could hurt still lies ahead.
    """
    course = odds.referee.courses[runner]

    def chance(forecaster: Forecaster) -> float | None:
        escape = forecaster.escape(chase, progress, SKETCH)
        return escape.outright(course.runner.side) if escape.method is Method.EXACT else None

    if Canonical(course).harm[chase.states[runner].node]:
        return None
    if (usual := chance(odds)) == 1:
        return True
    styles = dict(enumerate(odds.styles)) | {runner: Style.BEST}
    return False if usual == 0 and chance(odds.restyled(styles)) == 0 else None
