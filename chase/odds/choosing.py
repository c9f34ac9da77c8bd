"""What each runner's style does in a given chase."""

from functools import cache

from chase.engine.referee import Referee
from chase.engine.state import Chase
from chase.engine.tree import Choice
from chase.odds.styles import Stylist
from chase.scenario.model import Style


class Chooser:
    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self.stylist = cache(self._stylist)

    def choose(self, chase: Chase, runner: int, style: Style | None = None) -> Choice:
        """The choice of the runner's own style, or of `style`."""
        referee = self.referee
        if referee.holding(chase, runner):
            return referee.choices(chase, runner)[0]
        stylist = self.stylist(runner, style or referee.runners[runner].style)
        course, state = referee.course(chase, runner), chase.states[runner]
        quarry = None if course.flees else referee.quarry_of(chase, runner)
        trail = frozenset() if quarry is None else chase.trails[quarry]
        return stylist.pick(course, state, chase.marks, stylist.shunned(trail, chase.marks))

    def _stylist(self, runner: int, style: Style) -> Stylist:
        return Stylist(self.referee, runner, style)
