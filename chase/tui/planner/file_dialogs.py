"""Saving, leaving and printing: the questions that keep the user's files safe."""

from collections.abc import Callable
from functools import partial
from os.path import expanduser
from pathlib import Path
from typing import TYPE_CHECKING, Any

from chase.planning.draft import NotSavedError, is_bundled
from chase.planning.editing import sound
from chase.planning.templates import keep_sheet
from chase.scenario.files import unused, write_atomically
from chase.scenario.keys import Key
from chase.scenario.model import Runner
from chase.scenario.quantities import ValidationError
from chase.scenario.values import PATH, printable
from chase.tui.planner.add_menus import ActionRecord, offer
from chase.tui.screens.dialogs import Item
from chase.tui.screens.form_dialog import FormDialog

if TYPE_CHECKING:
    from chase.tui.planner.screen import PlannerScreen

Then = Callable[[], object] | None


def save(screen: "PlannerScreen", then: Then = None) -> None:
    draft = screen.draft
    if draft.path is None:
        save_as(screen, then)
    elif draft.changed_elsewhere:
        items: list[Item[ActionRecord]] = [
            Item("n", "Save mine under a new name", partial(save_as, screen, then)),
            Item("l", "Load the file (undo brings mine back)", screen.reload),
        ]
        offer(screen, "The file was changed elsewhere", items)
    else:
        try:
            draft.save()
        except NotSavedError as error:
            screen.notify(printable(str(error)), title="Not saved", severity="error", markup=False)
        else:
            _saved(screen, then)


def save_as(screen: "PlannerScreen", then: Then = None) -> None:
    draft = screen.draft

    def apply(values: dict[str, Any]) -> None:
        name = expanduser(values["file"])  # noqa: PTH111 - Path.expanduser raises on an unknown user
        try:
            draft.save(draft.folder / (name if name.lower().endswith(".toml") else f"{name}.toml"))
        except NotSavedError as error:
            raise ValidationError(printable(str(error))) from None

    def answered(saved: bool | None) -> None:
        if saved:
            screen.call_later(_saved, screen, then)

    key = Key("file", PATH, printable(f"A new file's name, in {draft.folder}"))
    title = draft.scenario.title if draft.scenario else ""
    typed = {"file": unused(draft.folder, title, ".toml").name}
    screen.app.push_screen(FormDialog("Save as", [key], apply, typed, ["file"]), answered)


def _saved(screen: "PlannerScreen", then: Then) -> None:
    screen.notify(printable(f"Saved {screen.draft.path}"), markup=False, timeout=3)
    screen.redraw()
    if then:
        then()


def leave(screen: "PlannerScreen", go: Callable[[], object]) -> None:
    if not screen.draft.unsaved:
        go()
        return
    items: list[Item[ActionRecord]] = [
        Item("s", "Save, then leave", partial(save, screen, go)),
        Item("d", "Discard the changes", go),
        Item("k", "Keep planning", screen.redraw),
    ]
    offer(screen, "This chase has changes that are not saved", items)


def print_sheet(screen: "PlannerScreen") -> None:
    from chase.report.handout.as_html import html
    from chase.report.handout.page import page

    scenario = sound(screen.draft)

    def write(text: str) -> Path:
        write_atomically(path := unused(_folder(screen), scenario.title, ".html"), text)
        return path

    def done(text: str) -> None:
        if path := _written(screen, partial(write, text)):
            opening: ActionRecord = partial(screen.app.open_url, path.as_uri())
            items = [Item("o", "Open it in a browser", opening)]
            offer(screen, "The sheet is ready to print", items, printable(str(path)))

    screen.errand.start(lambda progress: html(scenario.title, page(scenario, progress)), done)


def keep_runner(screen: "PlannerScreen", runner: Runner) -> None:
    if path := _written(screen, partial(keep_sheet, runner, _folder(screen))):
        screen.notify(
            f"Kept as {path.name}. Add offers it to any chase in this folder.", markup=False
        )


def _folder(screen: "PlannerScreen") -> Path:
    return Path.home() if is_bundled(screen.draft.folder) else screen.draft.folder


def _written(screen: "PlannerScreen", write: Callable[[], Path]) -> Path | None:
    try:
        return write()
    except OSError as error:
        screen.notify(f"{error.strerror}", title="Not written", severity="error", markup=False)
        return None
