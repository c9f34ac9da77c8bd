"""Showing why a file cannot be opened, and mending it with one key where that is possible."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from rich.text import Text
from textual.app import App

from chase.scenario.faults import BadFileError, Fault, Fix
from chase.scenario.fixes import apply_fix
from chase.scenario.values import printable
from chase.tui.screens.dialogs import Menu, Page, numbered


class FixDialog(Menu[Fix]):
    """Asks which of `fault.fixes` is meant. It answers with that Fix, or None, and writes nothing.

    `source` names the file that was being opened. Give the answer to `apply_fix`, or to
    `fixed_text` for unsaved text when its `file` is None; both are in `chase.scenario.fixes`.
    """

    def __init__(self, fault: Fault, source: str) -> None:
        file = fault.fixes[0].file
        lines = [printable(fix.line) for fix in fault.fixes]
        width = max(map(len, lines)) + 3
        rows = [
            (Text.assemble((line.ljust(width), "bold"), fix.meaning), fix)
            for line, fix in zip(lines, fault.fixes, strict=True)
        ]
        about = (
            f"{fault.place}\n{fault.fixes[0].question}\n\n"
            f"Your answer is written into {file.name if file else source}.\n"
        )
        super().__init__(
            "Which is meant?",
            numbered(rows),
            printable(about.lstrip()),
            # Nothing is highlighted, so that a second Enter cannot rewrite the file by accident.
            start=None,  # type: ignore[arg-type]
            leave="Leave the file as it is",
        )


def offer_fixes(app: App[Any], error: BadFileError, path: Path, retry: Callable[[], None]) -> None:
    """Call this when opening `path` raised `error`.

    If a fault has fixes, the user picks one, the file on disk is rewritten and `retry` is called,
    which comes back here if another fault remains. Otherwise the faults are shown.
    """

    def picked(fix: Fix | None) -> None:
        if fix is None:
            return
        try:
            apply_fix(fix, path)
        except BadFileError as failure:
            _show_faults(app, failure)
        else:
            retry()

    if fault := next((fault for fault in error.faults if fault.fixes), None):
        app.push_screen(FixDialog(fault, path.name), picked)
    else:
        _show_faults(app, error)


def _show_faults(app: App[Any], error: BadFileError) -> None:
    faults = printable("\n\n".join(map(str, error.faults)))
    app.push_screen(Page(printable(f"{Path(error.source).name} cannot be opened"), faults))
