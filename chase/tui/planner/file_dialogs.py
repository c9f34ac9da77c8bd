"""The planner's dialogs for saving, leaving, recovering work and printing."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from os.path import expanduser
from pathlib import Path
from typing import Any

from chase.odds.results import Progress
from chase.planning.draft import NotSavedError
from chase.planning.editing import valid_scenario
from chase.planning.recovery import Recovered
from chase.scenario.files import is_bundled, unused, write_atomically
from chase.scenario.key import Key
from chase.scenario.model import Scenario
from chase.scenario.quantities import ValidationError
from chase.scenario.values import PATH, printable
from chase.tui.base_app import in_metres
from chase.tui.planner.add_menus import Callback, show_menu
from chase.tui.planner.draft_screen import DraftScreen
from chase.tui.screens.dialogs import Item
from chase.tui.screens.form_dialog import FormDialog

Then = Callable[[], object] | None


def save(screen: DraftScreen, then: Then = None) -> None:
    """Save to the draft's own file. `then` is called once the work is safe."""
    draft = screen.draft
    if draft.path is None:
        save_as(screen, then)
    elif draft.changed_elsewhere:
        items: list[Item[Callback]] = [
            Item("n", "Save mine under a new name", partial(save_as, screen, then)),
            Item("l", "Load the file (undo brings mine back)", screen.reload),
            Item("r", "Replace the file with mine", partial(_write, screen, draft.path, then)),
        ]
        about = "Saving now would take back what another editor saved."
        show_menu(screen, "The file was changed elsewhere", items, about, wrap=True)
    else:
        _write(screen, draft.path, then)


def save_as(screen: DraftScreen, then: Then = None) -> None:
    draft, taken = screen.draft, list[Path]()

    def apply(values: dict[str, Any]) -> None:
        name = expanduser(values["file"])  # noqa: PTH111 - Path.expanduser raises on an unknown user
        path = draft.folder / (name if name.lower().endswith(".toml") else f"{name}.toml")
        if draft.would_overwrite(path) and not is_bundled(path):
            taken.append(path)
            return
        try:
            draft.save(path)
        except NotSavedError as error:
            raise ValidationError(printable(str(error))) from None

    def answered(applied: bool | None) -> None:
        if taken:
            screen.call_later(_ask_to_replace, screen, taken[0], then)
        elif applied:
            screen.call_later(_saved, screen, then)

    key = Key("file", PATH, printable(f"A new file's name, in {draft.folder}"))
    title = draft.scenario.title if draft.scenario else ""
    typed = {"file": unused(draft.folder, title, ".toml").name}
    dialog = FormDialog("Save as", [key], apply, typed, ["file"], accept="Save")
    screen.app.push_screen(dialog, answered)


def _ask_to_replace(screen: DraftScreen, path: Path, then: Then) -> None:
    items: list[Item[Callback]] = [
        Item("n", "Choose another name", partial(save_as, screen, then)),
        Item("r", "Replace it with this chase", partial(_write, screen, path, then)),
    ]
    show_menu(screen, printable(f"{path.name} is there already"), items)


def _write(screen: DraftScreen, path: Path, then: Then) -> None:
    try:
        screen.draft.save(path, replace=True)
    except NotSavedError as error:
        items: list[Item[Callback]] = [
            Item("n", "Save under a new name", partial(save_as, screen, then)),
            Item("k", "Keep planning", screen.redraw),
        ]
        show_menu(screen, "Not saved", items, printable(f"{error}."), wrap=True)
    else:
        _saved(screen, then)


def _saved(screen: DraftScreen, then: Then) -> None:
    if wrong := screen.wrong_lines:
        words = f"The file has everything but what you typed for {wrong}."
        screen.notify(words, title="Not all saved", severity="warning", markup=False)
    else:
        screen.notify(printable(f"Saved {screen.draft.path}"), markup=False, timeout=3)
    screen.keep_recovery_copy()
    screen.redraw()
    if then:
        then()


def ask_to_save(screen: DraftScreen, doing: str, go: Callable[[], object]) -> None:
    """Ask what to do with unsaved work before `go` leaves it behind."""
    items: list[Item[Callback]] = [
        Item("s", f"Save, then {doing}", partial(save, screen, go)),
        Item("d", "Discard the changes", go),
        Item("k", "Keep planning", screen.redraw),
    ]
    show_menu(screen, "This chase has changes that are not saved", items)


def offer_recovery(screen: DraftScreen, found: list[Recovered]) -> None:
    """Offer each recovery copy in turn, until one is restored."""
    if not found:
        return
    work, ask_next = found[0], partial(offer_recovery, screen, found[1:])

    def delete() -> None:
        with suppress(OSError):
            work.file.unlink()

    def delete_and_ask_next() -> None:
        delete()
        ask_next()

    def restore() -> None:
        screen.switch_to(work.draft)
        if screen.keep_recovery_copy():
            delete()

    items: list[Item[Callback]] = [
        Item("r", "Restore it", restore),
        Item("l", "Leave it for another time", ask_next),
        Item("d", "Delete it", delete_and_ask_next),
    ]
    where = work.draft.path or "It has no file yet."
    about = f"{work.title}\n{where}\nLast edited {work.when:%A %d %B, %H:%M}"
    show_menu(screen, "There is work that was never saved", items, printable(about), wrap=True)


def _sheet_html(scenario: Scenario, metres: bool, progress: Progress) -> str:
    from chase.report.handout.as_html import html
    from chase.report.handout.page import page

    return html(scenario.title, page(scenario, metres, progress))


def print_sheet(screen: DraftScreen) -> None:
    scenario = valid_scenario(screen.draft)
    name = screen.draft.path.stem if screen.draft.path else scenario.title

    def write(text: str) -> Path:
        write_atomically(path := unused(screen.draft.folder, name, ".html"), text)
        return path

    def done(text: str) -> None:
        if path := written_or_reported(screen, partial(write, text)):
            opening: Callback = partial(screen.app.open_url, path.as_uri())
            items = [Item("o", "Open it in a browser", opening)]
            show_menu(screen, "The sheet is ready to print", items, printable(str(path)))

    screen.job.start(partial(_sheet_html, scenario, in_metres(screen.app)), done)


def written_or_reported(screen: DraftScreen, write: Callable[[], Path]) -> Path | None:
    try:
        return write()
    except OSError as error:
        screen.notify(f"{error.strerror}", title="Not written", severity="error", markup=False)
        return None
