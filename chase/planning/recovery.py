"""Copies of unsaved planner work, which outlive a closed terminal or a crash."""

import json
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from chase.planning.draft import Draft
from chase.scenario.files import write_atomically


class Recovered(NamedTuple):
    """Unsaved work that was found in the recovery folder."""

    file: Path
    when: datetime
    title: str
    draft: Draft


class Recovery:
    """One planner's recovery copy. Each planner has its own file in `folder`."""

    def __init__(self, folder: Path, opened: Path | None) -> None:
        """`opened` is the file that the planner was started on, if any."""
        self._folder, self._file = folder, folder / f"{uuid4().hex}.json"
        self._opened = str(opened.resolve()) if opened else ""
        self._written: dict[str, str] = {}

    def keep(self, draft: Draft) -> None:
        """Bring the copy up to date, or delete it if the draft has nothing unsaved."""
        if not draft.unsaved:
            self.discard()
            return
        copy = {
            "title": draft.scenario.title if draft.scenario else "",
            "opened": self._opened,
            "path": str(draft.path.resolve()) if draft.path else "",
            "folder": str(draft.folder),
            "text": draft.text,
            "saved_text": draft.saved_text,
        }
        # Another planner may have offered this copy, and deleted it.
        if copy != self._written or not self._file.exists():
            write_atomically(self._file, json.dumps(copy, indent=1))
            self._written = copy

    def discard(self) -> None:
        with suppress(OSError):
            self._file.unlink()

    def found(self) -> list[Recovered]:
        """Earlier work on the opened file, or all of it if no file was opened; newest first."""
        found = []
        for file in self._folder.glob("*.json"):
            # A damaged copy is left where it is, and must not stop the planner from opening.
            with suppress(OSError, ValueError, LookupError, TypeError):
                copy = json.loads(file.read_text(encoding="utf-8"))
                if self._opened in ("", copy["opened"], copy["path"]):
                    draft = Draft(
                        Path(copy["path"]) if copy["path"] else None, None, Path(copy["folder"])
                    )
                    draft.restore(copy["text"], copy["saved_text"])
                    when = datetime.fromtimestamp(file.stat().st_mtime)
                    found.append(Recovered(file, when, copy["title"], draft))
        return sorted((one for one in found if one.draft.unsaved), key=lambda one: one.when)[::-1]
