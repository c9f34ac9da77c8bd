"""What each runner's style does in a given chase."""

from functools import cache
from threading import Lock
from typing import TYPE_CHECKING

from chase.engine.referee import Referee
from chase.engine.roll_tree import Choice
from chase.engine.state import ChaseState
from chase.odds.style_policy import StylePolicy
from chase.odds.tricks import worth_springing
from chase.scenario.model import Style

if TYPE_CHECKING:
    from chase.odds.forecast import Forecaster


class Chooser:
    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self.stylist = cache(self._stylist)
        self._forecaster = cache(self._forecaster_for)
        self._weighing = Lock()

    def choose(self, chase: ChaseState, runner: int, style: Style | None = None) -> Choice:
        """The choice of the runner's own style, or of `style`."""
        referee = self.referee
        if referee.holding(chase, runner):
            return referee.choices(chase, runner)[0]
        style = style or referee.runners[runner].style
        if style is Style.BEST and len(referee.choices(chase, runner)) > 1:
            return self._best(chase, runner)
        stylist = self.stylist(runner, style)
        course, state = referee.course(chase, runner), chase.states[runner]
        cues: frozenset[int] = frozenset()
        if tricks := stylist.tricks_at_hand(state, chase.marks):
            everyone = (referee.whereabouts(*each, chase.marks) for each in enumerate(chase.states))
            cues = worth_springing(referee, runner, tricks, everyone)
        elif not course.flees and (quarry := referee.quarry_of(chase, runner)) is not None:
            cues = chase.trails[quarry]
        return stylist.ranking(course, state, chase.marks, cues)[0]

    def _best(self, chase: ChaseState, runner: int) -> Choice:
        """Runners who are `best` by their own sheets share one set of tables."""
        own = self.referee.runners[runner].style is Style.BEST
        with self._weighing:
            return self._forecaster(None if own else runner).best_choice(chase, runner)

    def _forecaster_for(self, runner: int | None) -> "Forecaster":
        from chase.odds.forecast import Forecaster

        return Forecaster(self.referee, {} if runner is None else {runner: Style.BEST})

    def _stylist(self, runner: int, style: Style) -> StylePolicy:
        return StylePolicy(self.referee, runner, style)
