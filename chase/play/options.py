"""What a runner could do at one moment, as far as the odds weigh it."""

from collections.abc import Iterator
from itertools import groupby, islice

from attrs import frozen

from chase.engine.action import Choice, Situation
from chase.engine.actions import action_kinds
from chase.engine.actions.attacking import ATTACK
from chase.engine.actions.dropping import DROP_HELD, DROP_LOAD
from chase.odds.results import ROUGH, quick_styles
from chase.play.attacks import usual_damage
from chase.play.game import Game, chooser_for
from chase.play.offers import choices_for
from chase.play.record import Event
from chase.play.visibility import sight_of
from chase.scenario.model import Side

_MOST_TARGETS = 3
"""An action is weighed against only so many of the nearest, since a mob would take too long."""


@frozen(eq=False)
class Options:
    """A runner whose action it is, with all that the worker process needs to list its choices."""

    event: Event
    runner: int
    in_sight: frozenset[int] = frozenset()
    damage: str = ""
    """What an attack of its would do."""
    taken: Choice | None = None
    """For a look back, what it chose. Of the ways to drop gear, only that one is then weighed."""

    @classmethod
    def at(cls, game: Game, number: int, runner: int) -> "Options":
        """The options after event `number`."""
        event = game.events[number]
        seen = sight_of(game.events, number, event.scenario.runners[runner].side).runners
        damage = "" if game.seating.solo else usual_damage(game, event, runner)
        return cls(event, runner, frozenset(seen), damage)

    @property
    def side(self) -> Side:
        return self.event.scenario.runners[self.runner].side

    def usual(self) -> Choice:
        """The choice that its style takes."""
        style = quick_styles(self.event.scenario, ROUGH)[self.runner]
        return chooser_for(self.event.track).choose(self.event.chase, self.runner, style)

    def listed(self) -> tuple[Choice, ...]:
        """The choices that have a line each on the chase screen."""
        return choices_for(chooser_for(self.event.track).referee, self.event.chase, self.runner)

    def weighed(self) -> list[Choice]:
        """The listed choices, and then the team actions."""
        found = [*self.listed(), *self._team_actions(), self.usual()]
        if self.taken:
            found = [*(choice for choice in found if not drops_gear(choice)), self.taken]
        return list({choice.key: choice for choice in found}.values())

    def _team_actions(self) -> Iterator[Choice]:
        """Going back is left out: it pays only through the help that no style then gives."""
        referee, chase = chooser_for(self.event.track).referee, self.event.chase
        lines = [self.event.track.line(state) for state in chase.states]

        def distance(choice: Choice) -> int:
            return 0 if choice.target is None else abs(lines[choice.target] - lines[self.runner])

        for kind in action_kinds().values():
            if not (kind.item or kind.backward):
                detail = self.damage if kind is ATTACK else ""
                situation = Situation(referee, chase, self.runner, self.in_sight, detail=detail)
                offered = (it for it in referee.offers(kind, situation) if isinstance(it, Choice))
                for _, alike in groupby(offered, lambda choice: choice.detail):
                    yield from islice(sorted(alike, key=distance), _MOST_TARGETS)


def drops_gear(choice: Choice) -> bool:
    return choice.kind in (DROP_HELD, DROP_LOAD)
