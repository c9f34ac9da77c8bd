"""The planner's questions about writing a runner to a character file."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from chase.planning import sheet_files
from chase.planning.parts import Address
from chase.planning.templates import keep_sheet, own_sheets
from chase.play import parties
from chase.report.formatting import listed
from chase.scenario.faults import BadFileError
from chase.scenario.files import is_bundled
from chase.scenario.model import Runner, fold
from chase.scenario.values import printable
from chase.tui.planner.add_menus import Callback, show_menu
from chase.tui.planner.draft_screen import DraftScreen
from chase.tui.planner.file_dialogs import written_or_reported
from chase.tui.screens.dialogs import Item


class SheetEdits:
    """Asks, once for each runner, whether edits are for its character file or only this chase."""

    def __init__(self, screen: DraftScreen) -> None:
        self._screen = screen
        self._to_file: dict[tuple[Path, str], bool] = {}
        self._opened: tuple[Address, dict[str, object]] | None = None

    def form_opened(self) -> None:
        address = self._screen.chosen[:2]
        is_runner = isinstance(self._runner(address), Runner)
        values = sheet_files.own_values(self._screen.draft, address) if is_runner else None
        self._opened = None if values is None else (address, values)

    def form_closed(self) -> None:
        draft, opened, self._opened = self._screen.draft, self._opened, None
        if not opened or draft.faults or not (path := sheet_files.file_of(draft, opened[0])):
            return
        address, before = opened
        now, runner = sheet_files.own_values(draft, address), self._runner(address)
        if not (names := [name for name in now if now[name] != before.get(name)]):
            return
        assert isinstance(runner, Runner)

        def answer(to_file: bool) -> None:
            self._to_file[path, runner.name] = to_file
            if to_file:
                move = partial(sheet_files.move_to_file, draft, address, path, names)
                _write(self._screen, move, path, names)

        if (known := self._to_file.get((path, runner.name))) is not None:
            answer(known)
            return
        items: list[Item[Callback]] = [
            Item("c", "Only this chase", partial(answer, False)),
            Item("f", "The character file, for every chase that uses it", partial(answer, True)),
        ]
        about = (
            f"You changed {listed(sheet_files.labels_of(names))}, and {runner.name} comes from\n"
            f"{path}\nYour answer holds for this runner until you leave the planner."
        )
        show_menu(self._screen, "Where does the change go?", items, printable(about), wrap=True)

    def _runner(self, address: Address) -> object:
        return self._screen.plan and self._screen.plan.parts.get(address)


def keep_runner(screen: DraftScreen, runner: Runner) -> None:
    """Write the chosen runner as a character file, asking first if it has one already."""
    draft, address = screen.draft, screen.chosen

    def keep_new() -> None:
        if new := written_or_reported(screen, partial(keep_sheet, runner, draft.folder)):
            words = f"Kept as {new.name}. You can add it to any chase in this folder."
            screen.notify(words, markup=False)

    if path := sheet_files.file_of(draft, address):
        values = sheet_files.own_values(draft, address)
        update = partial(sheet_files.move_to_file, draft, address, path, values)
    elif path := _namesake(runner, draft.folder):
        values = sheet_files.differences(path, runner)
        update = partial(sheet_files.update_file, path, runner, values)
    else:
        keep_new()
        return
    if not values:
        screen.notify(printable(f"{path.name} is up to date."), markup=False)
        return
    items: list[Item[Callback]] = [
        Item("u", "Update that file", partial(_write, screen, update, path, list(values))),
        Item("n", "Keep a new file as well", keep_new),
    ]
    about = f"{path}\nThis chase differs in: {listed(sheet_files.labels_of(values))}"
    show_menu(screen, f"{runner.name} has a character file", items, printable(about), wrap=True)


def _namesake(runner: Runner, folder: Path) -> Path | None:
    """The user's own character file with this runner's name, in the folder or in the party."""
    sheets = {folder / name: sheet for name, sheet in own_sheets(folder)}
    with suppress(BadFileError):
        sheets |= party.runners() if (party := parties.remembered()) else {}
    same = (path for path, sheet in sheets.items() if fold(sheet.name) == fold(runner.name))
    return next((path for path in same if not is_bundled(path)), None)


def _write(screen: DraftScreen, write: Callable[[], None], path: Path, names: list[str]) -> None:
    with screen.changing():
        write()
        labels = listed(sheet_files.labels_of(names))
        screen.notify(printable(f"Saved {labels} in {path.name}."), markup=False)
    screen.redraw()
