"""Where the bundled files are, and writing a file so that nothing is ever lost."""

import os
import shutil
from itertools import count
from pathlib import Path

# Beside the package, because `importlib.resources` could pick up a user's own scenarios/ folder.
BUNDLED = Path(__file__).resolve().parents[2] / "scenarios"


def write_atomically(path: Path, text: str) -> None:
    """Whatever happens, the file holds either all of the old text or all of the new."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("w", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def unused(folder: Path, title: str, suffix: str) -> Path:
    """A path named after `title` that no file has yet."""
    words = "".join(letter if letter.isalnum() else " " for letter in title.lower()).split()
    stem = "-".join(words)[:50] or "chase"
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not path.exists())
