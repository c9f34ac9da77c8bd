"""Where the bundled files are, and how to write a file safely."""

import errno
import os
import re
import shutil
import stat
from codecs import BOM_UTF8
from contextlib import suppress
from itertools import count
from pathlib import Path
from time import sleep

from chase.scenario.faults import BadFileError, Fault

# Beside the package, because `importlib.resources` could pick up a user's own scenarios/ folder.
BUNDLED = Path(__file__).resolve().parents[2] / "scenarios"
# By name, because in a clone people keep chases of their own in the same folder.
BUNDLED_CHASES = (
    "joe",
    "calliran",
    "hospital",
    "jan",
    "raz",
    "rolak",
    "rooftops",
    "shara",
    "woods",
)
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
_PAUSES = (0.01, 0.05, 0.2)


def is_bundled(path: Path) -> bool:
    """Whether this is a bundled chase, or one of the bundled characters or themes."""
    path = Path(os.path.realpath(path))
    if path.parent == BUNDLED:
        return path.suffix == ".toml" and path.stem in BUNDLED_CHASES
    return path.parent in (BUNDLED / "cast", BUNDLED / "themes") and os.path.lexists(path)


def write_atomically(path: Path, text: str) -> None:
    """Whatever happens, the file holds either all of the old text or all of the new."""
    path = path.resolve()
    if path.exists() and not path.stat().st_mode & stat.S_IWUSR:
        raise PermissionError(errno.EACCES, "it is read-only")
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "it is not an ordinary file")
    if not path.parent.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name[:50]}.{os.getpid()}.tmp")
    try:
        with temporary.open("w", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, temporary)
        _replace(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


def _replace(temporary: Path, path: Path) -> None:
    """Rename with retries: Windows refuses while a virus scanner has either file open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            temporary.replace(path)
            return
        sleep(pause)
    temporary.replace(path)


def encoded_like(text: str, old: bytes) -> str:
    """The text with the line ends and byte order mark that a file's old contents had."""
    text = text.replace("\n", "\r\n") if b"\r\n" in old else text
    return f"\ufeff{text}" if old.startswith(BOM_UTF8) else text


def write_or_refuse(path: Path, text: str) -> None:
    """Write atomically, and raise BadFileError if that fails."""
    try:
        write_atomically(path, text)
    except OSError as error:
        raise refusal(path, f"cannot be written: {error.strerror}") from None


def refusal(path: Path, reason: str) -> BadFileError:
    """An error about a file as a whole."""
    return BadFileError(str(path), [Fault("", reason)])


def file_stem(title: str) -> str:
    """A file name for `title`, without a suffix, that every system allows."""
    words = "".join(letter if letter.isalnum() else " " for letter in title.lower()).split()
    stem = "-".join(words)[:50] or "chase"
    return f"{stem}-1" if _WINDOWS_DEVICE.fullmatch(stem) else stem


def unused(folder: Path, title: str, suffix: str) -> Path:
    """A path named after `title` that no file has yet."""
    stem = file_stem(title)
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not path.exists())
