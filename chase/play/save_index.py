"""Listing the saves on disk, from only the last line of each."""

import json
from contextlib import suppress
from datetime import datetime
from os.path import isfile
from pathlib import Path

from attrs import frozen

from chase.play.data_folder import home
from chase.scenario.values import printable

SUFFIX = ".chase"
FORMAT = "chase-scene save"
VERSION = 2
_TAIL = 4096


@frozen
class Listed:
    """What the list of saves shows of one save."""

    path: Path
    title: str
    when: datetime
    over: bool
    night: str
    summary: str


def folder() -> Path:
    return home() / "saves"


def is_save(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def listed() -> list[Listed]:
    """Every save, latest first. A damaged one is listed, so that opening it can say why."""
    found = []
    for path in folder().glob(f"*{SUFFIX}"):
        with suppress(OSError):
            found.append(_glance(path))
    return sorted(found, key=lambda save: save.when, reverse=True)


def unfinished() -> Listed | None:
    return next((save for save in listed() if not save.over), None)


def _glance(path: Path) -> Listed:
    """Read the short last line of a save, which says how the chase stands."""
    stat = path.stat()
    when = datetime.fromtimestamp(stat.st_mtime)
    with path.open("rb") as file:
        file.seek(max(0, stat.st_size - _TAIL))
        lines = file.read().splitlines()
    for line in reversed(lines):
        with suppress(ValueError, KeyError, TypeError, RecursionError):
            title, over, night, summary = json.loads(line)["glance"]
            return Listed(path, printable(title), when, bool(over), str(night), printable(summary))
    return Listed(path, printable(path.stem), when, False, "", "")


def locate(name: str) -> Path:
    """The path of a save that is given by its path, or by its name in the saves folder."""
    kept = folder() / name
    return kept if not isfile(name) and isfile(kept) else Path(name)  # noqa: PTH113
