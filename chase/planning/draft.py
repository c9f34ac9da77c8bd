"""The scenario being edited: its text, its undo history and the file that it is saved in."""

import re
from os.path import lexists
from pathlib import Path
from typing import NamedTuple

from chase.scenario import limits
from chase.scenario.faults import BadFileError, Fault
from chase.scenario.files import encoded_like, is_bundled, write_atomically
from chase.scenario.model import Scenario
from chase.scenario.quantities import ValidationError
from chase.scenario.reading import parse
from chase.scenario.sheet_lookup import in_cast
from chase.scenario.toml_text import read_text

STARTER = Path(__file__).with_name("starter.toml")
_SHEET = re.compile(r"""sheet["']?\s*=\s*["']([^"']*)""", re.IGNORECASE)


class NotSavedError(Exception):
    """Saving failed. The message says why, and what to do instead."""


class _Version(NamedTuple):
    text: str
    reloads: int
    """How many changes from another editor the text includes."""


class Draft:
    """A scenario's text, with the `scenario` read from it.

    Edits that would make the text invalid are refused, so `faults` come only from changes made in
    another editor. `scenario` is then the last valid one.
    """

    def __init__(
        self, path: Path | None = None, text: str | None = None, folder: Path | None = None
    ) -> None:
        """Open `path`, or start from unsaved `text`. A bundled file is opened as a copy.

        Until there is a path, character files are looked for in `folder`.
        """
        self.path = None if path is None or is_bundled(path) else path.absolute()
        self.folder = self.path.parent if self.path else folder or Path.cwd()
        self.scenario: Scenario | None = None
        self.faults: list[Fault] = []
        self.saved_text = ""
        self._version, self._reloads = _Version("", 0), 0
        self._undo: list[_Version] = []
        self._redo: list[_Version] = []
        self._group: object = None
        self._on_disk = self._read_disk()
        if text is not None:
            self._set(_Version(text, 0))
        else:
            self._load(path if path and path.exists() else STARTER)

    @property
    def text(self) -> str:
        return self._version.text

    @property
    def unsaved(self) -> bool:
        return self.text != self.saved_text

    @property
    def has_unsaved_edits(self) -> bool:
        """Like `unsaved`, but false for a generated chase that no one has touched."""
        return self.unsaved and bool(self._undo or self.saved_text)

    @property
    def changed_elsewhere(self) -> bool:
        """Whether the file holds a change from another editor that saving would take back."""
        return self._file_changed() or (self.unsaved and self._version.reloads < self._reloads)

    @property
    def fixable(self) -> list[Fault]:
        """The faults that have ready-made fixes which can be written to a file as it stands."""
        return [f for f in self.faults if f.fixes and (f.fixes[0].file or not self.unsaved)]

    def read(self, text: str) -> Scenario:
        """The scenario that `text` describes. Its first fault is raised as a `ValidationError`."""
        try:
            return parse(text, "", self.folder)
        except BadFileError as error:
            raise ValidationError(str(error.faults[0])) from None

    def change(self, text: str, group: object = None) -> None:
        """Replace the text, unless it has faults. Changes with the same `group` undo as one."""
        scenario = self.read(text)
        if text == self.text:
            return
        if group is None or group != self._group:
            self._undo.append(self._version)
        self._redo, self._group = [], group
        self._version, self.scenario, self.faults = self._version._replace(text=text), scenario, []
        if self._version == self._undo[-1]:
            self._undo.pop()
            self._group = None

    def restore(self, text: str, saved_text: str) -> None:
        """Bring back unsaved work, which was done when the file held `saved_text`."""
        outdated = self._on_disk is not None and saved_text != self.saved_text
        self._undo.append(self._version)
        self._set(_Version(text, self._reloads - outdated))

    def undo(self) -> bool:
        return self._step(self._undo, self._redo)

    def redo(self) -> bool:
        return self._step(self._redo, self._undo)

    def follow(self) -> bool:
        """Load what another editor saved, unless work would be lost. True if anything changed."""
        if self._file_changed() and not self.unsaved:
            self.reload()
            return True
        return self.follow_sheets()

    def follow_sheets(self) -> bool:
        """Read the character files again. True if anything changed."""
        before = self.scenario, self.faults
        if any(not in_cast(name) for name in _SHEET.findall(self.text)):
            self._set(self._version)
        return (self.scenario, self.faults) != before

    def reload(self) -> None:
        """Read the file again. Undo leads back to the text before."""
        assert self.path
        if self.unsaved or not self.faults:
            self._undo.append(self._version)
        self._on_disk, self._redo, self._group = self._read_disk(), [], None
        self._reloads += 1
        self._load(self.path)

    def would_overwrite(self, path: Path) -> bool:
        """Whether saving there would replace another file, or another editor's change."""
        return self.changed_elsewhere if path.absolute() == self.path else lexists(path)

    def save(self, path: Path | None = None, *, replace: bool = False) -> None:
        """Write to the draft's file, or to `path`, which then becomes its file.

        `replace` says that the user has agreed to overwrite what is there.
        """
        path = path.absolute() if path else self.path
        assert path
        try:
            self._check(path, replace)
            text = encoded_like(self.text, self._on_disk or b"")
            write_atomically(path, text)
        except (OSError, ValueError) as error:
            why = getattr(error, "strerror", None) or error
            raise NotSavedError(f"{path.name} could not be written: {why}") from None
        self.path, self.folder, self._on_disk = path, path.parent, text.encode()
        self.saved_text, self._reloads = self._version

    def _check(self, path: Path, replace: bool) -> None:
        if is_bundled(path):
            raise NotSavedError("bundled files are never changed: choose another name")
        if self.would_overwrite(path) and not replace:
            why = "was changed elsewhere" if path == self.path else "is there already"
            raise NotSavedError(f"{path.name} {why}: choose another name")
        try:
            # Work is not held back for a fault that it has already, as from a broken sheet.
            if not self.faults:
                parse(self.text, "", path.parent)
        except BadFileError as error:
            raise NotSavedError(f"it would not load from there: {error.faults[0]}") from None

    def _file_changed(self) -> bool:
        """A missing file does not count: some editors remove it while they save."""
        return self._read_disk() not in (None, self._on_disk)

    def _read_disk(self) -> bytes | None:
        try:
            if self.path and self.path.is_file():
                with self.path.open("rb") as file:
                    return file.read(4 * limits.FILE_BYTES)
        except OSError:
            pass
        return None

    def _load(self, path: Path) -> None:
        try:
            self._set(_Version(read_text(path), self._reloads))
        except BadFileError as error:
            self._version, self.faults = _Version("", self._reloads), error.faults
        self.saved_text = self.text

    def _set(self, version: _Version) -> None:
        self._version = version
        try:
            self.scenario, self.faults = parse(self.text, "", self.folder), []
        except BadFileError as error:
            self.faults = error.faults

    def _step(self, source: list[_Version], other: list[_Version]) -> bool:
        if not source:
            return False
        if self.text:
            other.append(self._version)
        self._group = None
        self._set(source.pop())
        return True
