"""Saving as play goes on, and exporting. A failure is told, and never stops the game."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual.screen import Screen

from chase.play.game import Game
from chase.report.ending import summary
from chase.report.journal import journal
from chase.report.log_entries import ChaseLog
from chase.scenario.files import unused, write_atomically
from chase.scenario.values import printable

if TYPE_CHECKING:
    from chase.play.save_file import Saver


class Autosaver:
    def __init__(self, screen: Screen[Game], game: Game, saver: "Saver | None") -> None:
        self._screen, self._game, self.saver = screen, game, saver
        self._failing = False

    def save(self) -> None:
        game = self._game
        if self.saver is None:
            if len(game.events) == 1 and not game.underway:
                return
            from chase.play.save_file import Saver

            self.saver = Saver(game)
        try:
            self.saver.save(summary(game))
        except OSError as error:
            if not self._failing:
                _complain(
                    self._screen, "Not saved. Play goes on, and each action tries again", error
                )
            self._failing = True
        else:
            if self._failing:
                self._screen.notify("Saved again, with nothing missing.")
            self._failing = False


def export(screen: Screen[Any], chronicle: ChaseLog) -> None:
    view = "" if chronicle.side is None else " players"
    try:
        path = unused(Path.cwd(), f"{chronicle.game.scenario.title} journal{view}", ".md")
        write_atomically(path, journal(chronicle))
    except OSError as error:
        _complain(screen, "The journal was not written", error)
    else:
        screen.notify(printable(f"The journal is in {path}"), markup=False)


def _complain(screen: Screen[Any], what: str, error: OSError) -> None:
    words = printable(f"{what}: {error.strerror} ({error.filename}).")
    screen.notify(words, severity="error", timeout=12, markup=False)
