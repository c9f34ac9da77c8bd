"""What the chase screen asks when a chase cannot be saved, and exporting the journal."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from rich.text import Text
from textual.app import App
from textual.screen import Screen

from chase.controller import Controller
from chase.play import save_index
from chase.report.log_entries import ChaseLog
from chase.scenario import values
from chase.scenario.files import unused, write_atomically
from chase.scenario.key import Key
from chase.scenario.quantities import ValidationError
from chase.tui.screens.dialogs import Item, Menu, call_picked

_FOLDER = Key("folder", values.TEXT, "The chase is saved there, in a new file")


def before_leaving(app: App[Any], controller: Controller, leave: Callable[[], object]) -> None:
    """Call `leave` once the chase is saved, or once the user agrees to lose it."""
    if controller.save_error:
        controller.save()
    if not controller.save_error:
        leave()
        return
    items: list[Item[Callable[[], object]]] = [
        Item("t", "Try again", lambda: before_leaving(app, controller, leave)),
        Item("s", "Save it somewhere else", lambda: _save_elsewhere(app, controller, leave)),
        Item("l", "Leave, and lose what is not saved", leave),
    ]
    about = Text(f"{reason(controller.save_error)}\n")
    menu = Menu("This chase is not saved", items, about, leave="Back to the chase")
    app.clear_notifications()
    app.push_screen(menu, call_picked)


def _save_elsewhere(app: App[Any], controller: Controller, leave: Callable[[], object]) -> None:
    from chase.tui.screens.form_dialog import FormDialog

    def save(answers: dict[str, Any]) -> None:
        try:
            folder = Path(answers["folder"]).expanduser().resolve()
            controller.save_as(unused(folder, controller.game.scenario.title, save_index.SUFFIX))
        except (OSError, RuntimeError) as error:
            raise ValidationError(reason(error)) from None

    def saved(done: bool | None) -> None:
        if done and controller.saver:
            words = f'To go on with it: chase resume "{controller.saver.path}"\n'
            menu = Menu("Saved", [Item("q", "Leave", leave)], Text(values.printable(words)))
            app.push_screen(menu, call_picked)

    dialog = FormDialog(
        "Save it somewhere else", [_FOLDER], save, {"folder": "."}, ["folder"], accept="Save"
    )
    app.push_screen(dialog, saved)


def export(screen: Screen[Any], log: ChaseLog) -> None:
    """Write the journal to a new file in the current folder, and say where."""
    from chase.report.journal import journal

    view = "" if log.side is None else " players"
    try:
        path = unused(Path.cwd(), f"{log.game.scenario.title} journal{view}", ".md")
        write_atomically(path, journal(log))
    except OSError as error:
        complain(screen, f"The journal was not written. {reason(error)}")
    else:
        screen.notify(values.printable(f"The journal is in {path}"), markup=False)


def reason(error: Exception) -> str:
    """Why a file could not be written, in a few words."""
    if not isinstance(error, OSError):
        return str(error)
    # The file that failed is a temporary one, whose name would only puzzle.
    where = f": {Path(error.filename).parent}" if error.filename else ""
    return values.printable(f"{error.strerror}{where}")


def complain(screen: Screen[Any], words: str) -> None:
    screen.notify(words, severity="error", timeout=12, markup=False)
