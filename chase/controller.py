"""The owner of a chase in progress: it saves the game, announces changes and gives out views."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from chase.play.game import Game
from chase.play.seating import Seating, seated
from chase.play.visibility import sight_of
from chase.report.ending import summary
from chase.report.log_entries import ChaseLog
from chase.report.narration import Narrator
from chase.report.view import View
from chase.report.view_builder import build_view
from chase.scenario.model import Side

if TYPE_CHECKING:
    from chase.play.save_file import Saver

LOG_ENTRIES = 20
"""How many of the latest entries a view holds, unless more are asked for."""


class Reason(Enum):
    """Why the game changed."""

    ACTION = auto()
    """One step of play: a choice, a roll, or the next action of a replay."""
    SKIP = auto()
    """Several actions at once."""
    RULING = auto()
    REWIND = auto()
    """Undo, redo, or a jump to another moment."""
    SEATING = auto()
    TAKE_OVER = auto()


@frozen
class Change:
    """What listeners are told, after the game has been saved."""

    reason: Reason
    now: int
    """The id of the event that the game now stands at."""
    added: tuple[int, ...]
    """The ids of the events that this change made or played again, in order."""


class Controller:
    """Every change to `game` is made inside `changing`, and everything shown comes from `view_for`.

    With no `saver`, the first action starts a new save. With `saved` false, nothing is written.
    """

    def __init__(self, game: Game, saver: "Saver | None" = None, *, saved: bool = True) -> None:
        self.game, self.saver, self._saved = game, saver, saved
        self.replaying = False
        """Whether the next action comes from the record. A replay is never saved."""
        self.metres = False
        self.save_error: OSError | None = None
        """Why the last save failed, if it did. Play goes on, and each change tries again."""
        self._listeners: list[Callable[[Change], object]] = []
        self._logs: dict[tuple[Side | None, Side, bool], ChaseLog] = {}
        # Every viewer gets the same narration, and picking it for a long chase is slow.
        self._narrators = {side: Narrator(game.seed, side, game.seen) for side in Side}
        # Finding whom the players have seen reads the whole record, so no key should wait for it.
        sight_of(game.events, game.cursor, game.seating.side)

    @property
    def is_recorded(self) -> bool:
        """Whether play goes into a save, which watchers can follow."""
        return self._saved and not self.replaying

    def subscribe(self, listener: Callable[[Change], object]) -> None:
        self._listeners.append(listener)

    @contextmanager
    def changing(self, reason: Reason) -> Iterator[Game]:
        """Yield the game to be changed, then save it and tell the listeners, unless that raised."""
        game, was = self.game, self.game.cursor
        yield game
        self.save()
        added = tuple(event.id for event in game.events[was + 1 : game.cursor + 1])
        for listener in self._listeners:
            listener(Change(reason, game.now.id, added))

    def view_for(self, viewer: Side | None, *, entries: int = LOG_ENTRIES, gaps: int = 8) -> View:
        """The present moment for the players of one side, or with None for the GM."""
        return build_view(self.log_for(viewer), entries, gaps)

    def log_for(self, viewer: Side | None) -> ChaseLog:
        """The whole record as one viewer reads it. It holds the game, so no widget may have it."""
        key = viewer, self.game.seating.side, self.metres
        if key not in self._logs:
            narrator = self._narrators[self.game.seating.side]
            self._logs[key] = ChaseLog(self.game, viewer, metres=self.metres, narrator=narrator)
        return self._logs[key]

    @property
    def log(self) -> ChaseLog:
        """The log for whoever the seating says is looking at the screen."""
        return self.log_for(self.game.seating.viewer)

    def go_to(self, number: int) -> None:
        """Go to the moment after an event, by its position in the record."""
        with self.changing(Reason.REWIND) as game:
            game.go_to(number)

    def start_replay(self, *, players: bool) -> None:
        """Go to the start, to watch. An unfinished or solo chase keeps the secrets that it had."""
        game, seating = self.game, self.game.seating
        players |= seating.solo or (seating.players_view and not game.now.is_last)
        game.go_to(0)
        game.seating = Seating(side=seating.side, players_view=players, solo=seating.solo)
        self.replaying = True

    def take_over(self, names: list[str]) -> None:
        """End a replay: people play these runners from here on, and their side is the players'."""
        with self.changing(Reason.TAKE_OVER) as game:
            side = seated(game.scenario, names).side
            game.seating = evolve(game.seating, side=side, deciding=frozenset(names))
            self.replaying = False

    def save(self) -> None:
        """Bring the save up to date. A failure is kept in `save_error`, and is not raised."""
        game = self.game
        if not self.is_recorded:
            return
        if self.saver is None:
            if len(game.events) == 1 and not game.underway:
                return
            from chase.play.save_file import Saver

            self.saver = Saver(game)
        try:
            self.saver.save(summary(game))
            self.save_error = None
        except OSError as error:
            self.save_error = error

    def save_as(self, path: Path) -> None:
        """Write the whole game to `path`, and go on saving there. Raises OSError."""
        assert self.saver
        self.saver.save_as(path, summary(self.game))
        self.save_error = None
