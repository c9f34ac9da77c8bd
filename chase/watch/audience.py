"""Counting the watchers. Each watching process keeps a small file that says how many it has."""

import json
import os
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from chase.play.data_folder import home


class Attendance:
    """One process's entry in the count. `save` is what it follows, or None for the newest."""

    def __init__(self, save: Path | None) -> None:
        self._save = save and str(save.resolve())
        self._file = _folder() / f"{token_hex(4)}.json"

    def report(self, viewers: int) -> None:
        """Say how many are watching here. A failure costs only the count on the GM's screen."""
        with suppress(OSError):
            if not viewers:
                self._file.unlink(missing_ok=True)
                return
            pid, draft = os.getpid(), self._file.with_suffix(".tmp")
            entry = {"pid": pid, "started": _started(pid), "save": self._save, "viewers": viewers}
            _folder().mkdir(parents=True, exist_ok=True)
            draft.write_text(json.dumps(entry), encoding="utf-8")
            draft.replace(self._file)


def watching(save: Path | None) -> int:
    """How many are watching the newest chase, or this save by name."""
    count = 0
    for file in _folder().glob("*.json"):
        with suppress(OSError, ValueError, KeyError, TypeError):
            entry = json.loads(file.read_bytes())
            started = _started(entry["pid"])
            # A process that was killed leaves its file, and its number may be used again.
            if started is None or abs(started - entry["started"]) > 60:
                file.unlink()
            elif entry["save"] in (None, save and str(save.resolve())):
                count += entry["viewers"]
    return count


def _started(pid: int) -> float | None:
    """When a process began, or None if it is not running."""
    import psutil

    with suppress(psutil.Error):
        return psutil.Process(pid).create_time()
    return None


def _folder() -> Path:
    return home() / "watchers"
