"""The odds of a chase's moments, and of its choices, as one side counts them."""

from collections.abc import Sequence
from functools import lru_cache

from attrs import frozen

from chase.engine.action import Choice
from chase.engine.track import Track
from chase.odds.forecast import Forecaster
from chase.odds.results import Escape, Progress
from chase.play.game import choices_for, chooser_for
from chase.play.record import Event
from chase.scenario.model import Side, Style


@frozen
class Weighed:
    """A runner's choices, and what each is worth to it if it plays its best from then on."""

    choices: tuple[Choice, ...]
    worth: tuple[float, ...]
    best: int
    margin: float = 0.0


def chance_for(side: Side, escape: Escape, quarry: int | None = None) -> float:
    """Escape for those who flee and capture for those who chase: of one quarry, or on average."""
    escaped = escape.mean if quarry is None else escape.fates[quarry].escaped
    return escaped if side is Side.QUARRY else 1 - escaped


class Analyst:
    """For one thread at a time. `progress` may raise, to cancel."""

    def __init__(self, progress: Progress | None = None) -> None:
        self._progress = progress
        self._forecaster = lru_cache(maxsize=6)(self._new_forecaster)

    def escape(self, event: Event, best: tuple[int, ...] = ()) -> Escape:
        """Everyone follows their style, except that the runners `best` play their best."""
        return self._forecaster(event.track, best).escape(event.chase, self._progress)

    def by_choice(
        self, event: Event, runner: int, choices: Sequence[Choice], best: tuple[int, ...] = ()
    ) -> list[Escape]:
        forecaster = self._forecaster(event.track, best)
        return forecaster.by_choice(event.chase, runner, choices, self._progress)

    def stake(self, event: Event, runner: int) -> int | None:
        """The quarry whose fate a runner plays for: itself, or the one that it is after."""
        referee = chooser_for(event.track).referee
        return runner if runner in referee.quarry else referee.quarry_of(event.chase, runner)

    def weigh(self, event: Event, runner: int) -> Weighed:
        """Of choices worth the same, the best is the one that the `best` style would take."""
        choices = choices_for(chooser_for(event.track).referee, event.chase, runner)
        side, stake = event.scenario.runners[runner].side, self.stake(event, runner)
        escapes = self.by_choice(event, runner, choices, (runner,))
        worth = tuple(chance_for(side, escape, stake) for escape in escapes)
        forecaster, margin = (
            self._forecaster(event.track, (runner,)),
            max(e.margin for e in escapes),
        )
        styled = forecaster.best_choice(event.chase, runner, self._progress).key
        near = [n for n, value in enumerate(worth) if value >= max(worth) - 2 * margin - 1e-9]
        best = next((n for n in near if choices[n].key == styled), max(near, key=worth.__getitem__))
        return Weighed(choices, worth, best, margin)

    @staticmethod
    def _new_forecaster(track: Track, best: tuple[int, ...]) -> Forecaster:
        return Forecaster(chooser_for(track).referee, dict.fromkeys(best, Style.BEST))
