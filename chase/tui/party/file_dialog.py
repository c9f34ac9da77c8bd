"""Asking for a character file by its path."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from textual.app import App

from chase.scenario.faults import BadFileError
from chase.scenario.key import Key
from chase.scenario.quantities import ValidationError
from chase.scenario.values import TEXT
from chase.tui.screens.fix_dialog import offer_fixes
from chase.tui.screens.form_dialog import FormDialog

_PATH = Key("file", TEXT, "The path of a character file, such as dana.toml")


def ask_for_sheet(app: App[Any], use: Callable[[str], None]) -> None:
    """Pass what is typed to `use`, which may raise BadFileError or ValidationError.

    If the file has ambiguous numbers, the user is asked about each and `use` is called again.
    """

    def read(answers: dict[str, Any]) -> None:
        name = answers["file"].strip("\"'")
        try:
            use(name)
        except BadFileError as error:
            if not any(fault.fixes for fault in error.faults):
                raise ValidationError(str(error)) from None
            app.call_later(retry, name)

    def retry(name: str) -> None:
        try:
            use(name)
        except BadFileError as error:
            offer_fixes(app, error, Path(error.source), lambda: retry(name))
        except ValidationError as mend:
            app.notify(str(mend), severity="warning", markup=False)

    app.push_screen(FormDialog("Add a character file", [_PATH], read, needed=["file"]))
