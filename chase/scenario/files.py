"""Where the bundled files are, and writing a file so that nothing is ever lost."""

import errno
import os
import re
import shutil
import stat
from contextlib import suppress
from itertools import count
from pathlib import Path
from time import sleep

# Beside the package, because `importlib.resources` could pick up a user's own scenarios/ folder.
BUNDLED = Path(__file__).resolve().parents[2] / "scenarios"
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
_PAUSES = (0.01, 0.05, 0.2)


def write_atomically(path: Path, text: str) -> None:
    """Whatever happens, the file holds either all of the old text or all of the new."""
    path = path.resolve()
    if path.exists() and not path.stat().st_mode & stat.S_IWUSR:
        raise PermissionError(errno.EACCES, "it is read-only")
    if not path.parent.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name[:50]}.{os.getpid()}.tmp")
    try:
        with draft.open("w", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses while a virus scanner or a sync client has either file open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        sleep(pause)
    draft.replace(path)


def unused(folder: Path, title: str, suffix: str) -> Path:
    """A path named after `title` that no file has yet."""
    words = "".join(letter if letter.isalnum() else " " for letter in title.lower()).split()
    stem = "-".join(words)[:50] or "chase"
    stem += "-1" * bool(_WINDOWS_DEVICE.fullmatch(stem))
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not path.exists())
