"""Saving as play goes on, and exporting. A failure stays on show, and never stops the game."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.text import Text
from textual.screen import Screen

from chase.play import save_index
from chase.play.game import Game
from chase.report.ending import summary
from chase.report.journal import journal
from chase.report.log_entries import ChaseLog
from chase.scenario import values
from chase.scenario.files import unused, write_atomically
from chase.scenario.keys import Key
from chase.scenario.quantities import ValidationError
from chase.tui.screens.dialogs import Item, Menu

if TYPE_CHECKING:
    from chase.play.save_file import Saver

_FOLDER = Key("folder", values.TEXT, "The chase is saved there, in a new file")


class Autosaver:
    def __init__(self, screen: Screen[Game], game: Game, saver: "Saver | None") -> None:
        self._screen, self._game, self.saver = screen, game, saver
        self.failure = ""
        """Why the last try at saving failed, if it did."""

    def save(self) -> None:
        game, was_failing = self._game, self.failure
        if self.saver is None:
            if len(game.events) == 1 and not game.underway:
                return
            from chase.play.save_file import Saver

            self.saver = Saver(game)
        try:
            self.saver.save(summary(game))
        except OSError as error:
            self.failure = _reason(error)
            if not was_failing:
                words = f"Not saved. Play goes on, and each action tries again. {self.failure}"
                _complain(self._screen, words)
        else:
            self.failure = ""
            if was_failing:
                self._screen.notify("Saved again, with nothing missing.")

    def before_leaving(self, leave: Callable[[], object]) -> None:
        """Call `leave` once the chase is saved, or once the user agrees to lose it."""
        if self.failure:
            self.save()
        if not self.failure:
            leave()
            return
        items: list[Item[Callable[[], object]]] = [
            Item("t", "Try again", lambda: self.before_leaving(leave)),
            Item("s", "Save it somewhere else", lambda: self._save_elsewhere(leave)),
            Item("l", "Leave, and lose what is not saved", leave),
        ]
        about = Text(f"{self.failure}\n")
        menu = Menu("This chase is not saved", items, about, leave="esc goes back to it")
        self._screen.app.clear_notifications()
        self._screen.app.push_screen(menu, self._run)

    def _run(self, action: Callable[[], object] | None) -> None:
        if action:
            action()

    def _save_elsewhere(self, leave: Callable[[], object]) -> None:
        from chase.tui.screens.form_dialog import FormDialog

        def save(answers: dict[str, Any]) -> None:
            assert self.saver
            try:
                folder = Path(answers["folder"]).expanduser().resolve()
                path = unused(folder, self._game.scenario.title, save_index.SUFFIX)
                self.saver.save_as(path, summary(self._game))
            except (OSError, RuntimeError) as error:
                raise ValidationError(_reason(error)) from None
            self.failure = ""

        def saved(done: bool | None) -> None:
            if done and self.saver:
                words = values.printable(f'To go on with it: chase resume "{self.saver.path}"\n')
                menu = Menu("Saved", [Item("q", "Leave", leave)], Text(words))
                self._screen.app.push_screen(menu, self._run)

        dialog = FormDialog("Save it somewhere else", [_FOLDER], save, {"folder": "."}, ["folder"])
        self._screen.app.push_screen(dialog, saved)


def export(screen: Screen[Any], chronicle: ChaseLog) -> None:
    view = "" if chronicle.side is None else " players"
    try:
        path = unused(Path.cwd(), f"{chronicle.game.scenario.title} journal{view}", ".md")
        write_atomically(path, journal(chronicle))
    except OSError as error:
        _complain(screen, f"The journal was not written. {_reason(error)}")
    else:
        screen.notify(values.printable(f"The journal is in {path}"), markup=False)


def _reason(error: Exception) -> str:
    if not isinstance(error, OSError):
        return str(error)
    # The file that failed is a temporary one, whose name would only puzzle.
    where = f": {Path(error.filename).parent}" if error.filename else ""
    return values.printable(f"{error.strerror}{where}")


def _complain(screen: Screen[Any], words: str) -> None:
    screen.notify(words, severity="error", timeout=12, markup=False)
