"""Playing on by the styles, past choices that a person would otherwise be asked to make."""

from time import monotonic

from attrs import frozen

from chase.engine.action import Choice
from chase.engine.state import ChaseState
from chase.odds.results import Progress
from chase.play.game import Game
from chase.play.offers import has_something_to_use, is_matter_of_pace


@frozen
class Skip:
    """How far the styles may go on choosing. By default, only up to a person's next choice."""

    far: bool = False
    """As far as a choice between two moves, or one that cannot wait."""
    party: tuple[tuple[int, int], ...] = ()
    """Runners that are to act once more, each with the actions that it has taken so far."""

    @classmethod
    def moving_party(cls, game: Game, runner: int) -> "Skip":
        """One action for everyone on this runner's side, at whatever pace their styles like."""
        side = game.scenario.on(game.scenario.runners[runner].side)
        return cls(party=tuple((each, game.chase.taken[each]) for each in side))

    def stops(self, game: Game) -> bool:
        """Whether the chase is over, or must wait for a person."""
        if (runner := game.acting) is None:
            return True
        if not self._party_has_yet_to_move(game, runner):
            return game.needs_a_person(really=self.far)
        if game.underway or not game.needs_a_person(really=True):
            return game.underway is not None
        return not is_matter_of_pace(game.referee, game.chase, runner)

    def _party_has_yet_to_move(self, game: Game, runner: int) -> bool:
        taken = dict(self.party)
        acting = (turn.runner for turn in game.referee.turns(game.chase))
        return runner in taken and any(game.chase.taken[n] == taken.get(n) for n in acting)


def styled_choices(
    game: Game, seconds: float, skip: Skip, progress: Progress
) -> list[tuple[ChaseState, Choice]]:
    """A job for the worker process: the next choices of the styles, each with the state before it.

    It plays `game` on for about so many seconds, and stops where a person is needed.
    """
    made, until = [], monotonic() + seconds
    while True:
        made.append((game.chase, choice := game.unasked_choice()))
        game.choose(choice)
        if monotonic() >= until or skip.stops(game):
            return made


def foregone_result(game: Game, progress: Progress | None = None) -> bool | None:
    """A job for the worker process: whether the acting solo player wins, if that is now certain.

    A chase is not lost while the player has a thing or a power left, which the odds leave out.
    """
    from chase.odds.certainty import certain_result

    runner = game.acting
    assert runner is not None
    won = certain_result(game.chooser.odds, game.chase, runner, progress)
    return None if not won and has_something_to_use(game.referee, game.chase, runner) else won
