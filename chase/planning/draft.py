"""A scenario's text while it is being planned: its history, and its file."""

import re
from codecs import BOM_UTF8
from pathlib import Path

from chase.scenario import limits
from chase.scenario.faults import BadFileError, Fault
from chase.scenario.files import BUNDLED, write_atomically
from chase.scenario.model import Scenario
from chase.scenario.quantities import ValidationError
from chase.scenario.reading import parse, read_text
from chase.scenario.sheet_lookup import in_cast

STARTER = Path(__file__).with_name("starter.toml")
_SHEET = re.compile(r"""sheet["']?\s*=\s*["']([^"']*)""", re.IGNORECASE)


class NotSavedError(Exception):
    """The message says why, and what to do instead."""


def is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(BUNDLED)


class Draft:
    """Only a file changed elsewhere can have faults. `scenario` is then the last good one."""

    def __init__(self, path: Path | None = None, text: str | None = None) -> None:
        """A bundled file is only a starting point, and `text` is unsaved work."""
        self.path = None if path is None or is_bundled(path) else path.absolute()
        self.scenario: Scenario | None = None
        self.faults: list[Fault] = []
        self.text = self._saved = ""
        self._done: list[str] = []
        self._undone: list[str] = []
        self._run: object = None
        self._on_disk = self._disk()
        if text is not None:
            self._become(text)
        else:
            self._load(path if path and path.exists() else STARTER)

    @property
    def folder(self) -> Path:
        return self.path.parent if self.path else Path.cwd()

    @property
    def unsaved(self) -> bool:
        return self.text != self._saved

    @property
    def changed_elsewhere(self) -> bool:
        """A file that has gone is not a change: some editors take it away while they save."""
        return self._disk() not in (None, self._on_disk)

    def read(self, text: str) -> Scenario:
        """What the chase would be with this text."""
        try:
            return parse(text, "", self.folder)
        except BadFileError as error:
            raise ValidationError(str(error.faults[0])) from None

    def change(self, text: str, run: object = None) -> None:
        """Refuses a text with faults. The changes of one `run` are undone as one."""
        scenario = self.read(text)
        if text == self.text:
            return
        if run is None or run != self._run:
            self._done.append(self.text)
        self._undone, self._run = [], run
        if text == self._done[-1]:
            self._done.pop()
            self._run = None
        self.text, self.scenario, self.faults = text, scenario, []

    def undo(self) -> bool:
        return self._step(self._done, self._undone)

    def redo(self) -> bool:
        return self._step(self._undone, self._done)

    def follow(self) -> bool:
        """Take up what was saved elsewhere, unless work would be lost. True if anything changed."""
        if self.changed_elsewhere and not self.unsaved:
            self.reload()
            return True
        before = self.scenario, self.faults
        if self._names_files():
            self._become(self.text)
        return (self.scenario, self.faults) != before

    def reload(self) -> None:
        """Undo still leads back to the last good text."""
        assert self.path
        if not self.faults:
            self._done.append(self.text)
        self._on_disk, self._undone, self._run = self._disk(), [], None
        self._load(self.path)

    def save(self, path: Path | None = None) -> None:
        """To its own file, or to a new one that is its own from then on."""
        path = path.absolute() if path else self.path
        assert path
        try:
            self._check(path)
            text = self._as_the_file_has_it(self.text)
            write_atomically(path, text)
        except (OSError, ValueError) as error:
            why = getattr(error, "strerror", None) or error
            raise NotSavedError(f"{path.name} could not be written: {why}") from None
        self.path, self._saved, self._on_disk = path, self.text, text.encode()

    def _check(self, path: Path) -> None:
        if is_bundled(path):
            raise NotSavedError("bundled chases are never changed: save it in another folder")
        if path != self.path and path.exists():
            raise NotSavedError(f"{path.name} is there already: choose another name")
        if path == self.path and self.changed_elsewhere:
            raise NotSavedError(f"{path.name} was changed elsewhere: save under another name")
        try:
            # Work is not held back for a fault that it has already, as from a broken sheet.
            if not self.faults:
                parse(self.text, "", path.parent)
        except BadFileError as error:
            raise NotSavedError(f"it would not load from there: {error.faults[0]}") from None

    def _as_the_file_has_it(self, text: str) -> str:
        was = self._on_disk or b""
        text = text.replace("\n", "\r\n") if b"\r\n" in was else text
        return "\ufeff" * was.startswith(BOM_UTF8) + text

    def _disk(self) -> bytes | None:
        try:
            if self.path and self.path.is_file():
                with self.path.open("rb") as file:
                    return file.read(4 * limits.FILE_BYTES)
        except OSError:
            pass
        return None

    def _names_files(self) -> bool:
        return any(not in_cast(name) for name in _SHEET.findall(self.text))

    def _load(self, path: Path) -> None:
        try:
            self._become(read_text(path))
        except BadFileError as error:
            self.text, self.faults = "", error.faults
        self._saved = self.text

    def _become(self, text: str) -> None:
        self.text = text
        try:
            self.scenario, self.faults = parse(text, "", self.folder), []
        except BadFileError as error:
            self.faults = error.faults

    def _step(self, source: list[str], other: list[str]) -> bool:
        if not source:
            return False
        if self.text:
            other.append(self.text)
        self._run = None
        self._become(source.pop())
        return True
