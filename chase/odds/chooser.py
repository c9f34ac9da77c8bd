"""What each runner's style does in a given chase."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from chase.engine.action import Choice, Situation
from chase.engine.referee import Referee
from chase.engine.state import ChaseState
from chase.odds.power_policy import auto_power
from chase.odds.style_policy import StylePolicy
from chase.odds.tricks import worth_springing
from chase.scenario.model import Style

if TYPE_CHECKING:
    from chase.odds.forecast import Forecaster


class Chooser:
    """Makes the choice for a runner that no person plays. `styles` replace the runners' own."""

    def __init__(self, referee: Referee, styles: Sequence[Style] = ()) -> None:
        self.referee, self._styles = referee, styles or [who.style for who in referee.runners]
        self._automatic = cache(referee.automatic)
        self.policy = cache(self._policy)
        self._forecaster = cache(self._forecaster_for)

    def choose(self, chase: ChaseState, runner: int, style: Style | None = None) -> Choice:
        """The choice of the runner's own style, or of `style`."""
        referee = self.referee
        if chase.states[runner].owes_roll:
            return referee.choices(chase, runner)[0]
        situation = Situation(referee, chase, runner, range(len(chase.states)))
        if power := auto_power(situation):
            return power
        for kind in self._automatic(runner):
            for offer in referee.offers(kind, situation):
                if isinstance(offer, Choice):
                    return offer
        if referee.holding(chase, runner):
            return referee.choices(chase, runner)[0]
        style = style or self._styles[runner]
        if style is Style.BEST and len(referee.choices(chase, runner)) > 1:
            return self._best(chase, runner)
        policy = self.policy(runner, style)
        course, state = referee.course(chase, runner), chase.states[runner]
        cues: frozenset[int] = frozenset()
        if tricks := policy.tricks_at_hand(state, chase.marks):
            places = (referee.whereabouts(*each, chase.marks) for each in enumerate(chase.states))
            cues = worth_springing(referee, runner, tricks, places)
        elif not course.flees and (quarry := referee.quarry_of(chase, runner)) is not None:
            cues = chase.trails[quarry]
        return policy.ranking(course, state, chase.marks, cues)[0]

    @property
    def odds(self) -> "Forecaster":
        """The odds with everyone in their own style. Best play shares their tables."""
        return self._forecaster(None)

    def _best(self, chase: ChaseState, runner: int) -> Choice:
        """Runners who are `best` by their own sheets share one set of tables."""
        own = self._styles[runner] is Style.BEST
        return self._forecaster(None if own else runner).best_choice(chase, runner)

    def _forecaster_for(self, runner: int | None) -> "Forecaster":
        from chase.odds.forecast import Forecaster

        styles = dict(enumerate(self._styles))
        return Forecaster(self.referee, styles if runner is None else styles | {runner: Style.BEST})

    def _policy(self, runner: int, style: Style) -> StylePolicy:
        return StylePolicy(self.referee, runner, style)
