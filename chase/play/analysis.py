"""The odds of a chase's moments, and of its choices, as one side counts them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from attrs import frozen

from chase.engine.action import Choice
from chase.engine.actions.breaking_free import BREAK_FREE
from chase.engine.state import ChaseState
from chase.engine.track import Track
from chase.odds.results import Escape, Progress
from chase.play.game import chooser_for
from chase.play.offers import choices_for
from chase.play.record import Event
from chase.scenario.model import Side, Style

if TYPE_CHECKING:
    from chase.odds.forecast import Forecaster

_MOST_ANSWERS = 2000
_answers: dict[tuple[Track, ChaseState, tuple[int, ...]], Escape] = {}


@frozen
class Weighed:
    """A runner's choices, and its chance after each if it plays its best from then on."""

    choices: tuple[Choice, ...]
    worth: tuple[float, ...]
    best: int
    margin: float = 0.0


def chance_for(side: Side, escape: Escape, quarry: int | None = None) -> float:
    """A side's chance of success: escape for quarry, capture for pursuers.

    It is for one quarry if that is given, and otherwise the average.
    """
    escaped = escape.mean if quarry is None else escape.fates[quarry].escaped
    return escaped if side is Side.QUARRY else 1 - escaped


class Analyst:
    """Answers questions about the odds. Its tables last as long as the process.

    `progress` may raise, to cancel a question.
    """

    def __init__(self, progress: Progress | None = None) -> None:
        self._progress = progress

    def escape(self, event: Event, best: tuple[int, ...] = ()) -> Escape:
        """The odds if everyone follows their style, but the runners in `best` play their best."""
        if (question := (event.track, event.chase, best)) not in _answers:
            if len(_answers) > _MOST_ANSWERS:
                _answers.clear()
            _answers[question] = _forecaster(event.track, best).escape(event.chase, self._progress)
        return _answers[question]

    def by_choice(
        self, event: Event, runner: int, choices: Sequence[Choice], best: tuple[int, ...] = ()
    ) -> list[Escape]:
        forecaster = _forecaster(event.track, best)
        return forecaster.by_choice(event.chase, runner, choices, self._progress)

    def stake(self, event: Event, runner: int) -> int | None:
        """The quarry whose fate a runner plays for: itself, or the one that it is after."""
        referee = chooser_for(event.track).referee
        return runner if runner in referee.quarry else referee.quarry_of(event.chase, runner)

    def weigh(self, event: Event, runner: int) -> Weighed:
        """Rate each choice. A tie goes to the one that the `best` style would take.

        No style tries to break free, but that is never worse than losing the action.
        """
        choices = choices_for(chooser_for(event.track).referee, event.chase, runner)
        side, stake = event.scenario.runners[runner].side, self.stake(event, runner)
        escapes = self.by_choice(event, runner, choices, (runner,))
        worth = tuple(chance_for(side, escape, stake) for escape in escapes)
        forecaster, margin = _forecaster(event.track, (runner,)), max(e.margin for e in escapes)
        styled = forecaster.best_choice(event.chase, runner, self._progress).key
        near = [n for n, value in enumerate(worth) if value >= max(worth) - 2 * margin - 1e-9]
        liked = (n for n in near if choices[n].key == styled or choices[n].kind is BREAK_FREE)
        best = next(liked, max(near, key=worth.__getitem__))
        return Weighed(choices, worth, best, margin)


@lru_cache(maxsize=6)
def _forecaster(track: Track, best: tuple[int, ...]) -> "Forecaster":
    # The app imports this module only to name its jobs, and must not pay for numpy.
    from chase.odds.forecast import Forecaster

    return Forecaster(chooser_for(track).referee, dict.fromkeys(best, Style.BEST))
