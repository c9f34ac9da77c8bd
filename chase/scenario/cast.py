"""Character files on their own: the bundled cast, and anyone's."""

from functools import cache
from pathlib import Path

from chase.scenario.faults import BadFileError, Fault
from chase.scenario.model import Runner
from chase.scenario.quantities import MendError
from chase.scenario.reading import Reader
from chase.scenario.sense import sheet_mends, skill_mends, strength_mends
from chase.scenario.sheets import cast_paths, sheet_path


def cast() -> dict[str, Runner]:
    """By the name that `sheet` takes. People are on the quarry's side."""
    return {stem: _bundled(path) for stem, path in cast_paths().items()}


def find_sheet(name: str) -> Runner:
    """One of the cast, or a character file by its path."""
    try:
        return load_sheet(sheet_path(name, Path()))
    except MendError as mend:
        raise BadFileError(name, [Fault("", str(mend))]) from None


def load_sheet(path: Path) -> Runner:
    try:
        found = sheet_path(str(path.absolute()), Path())
    except MendError as mend:
        raise BadFileError(str(path), [Fault("", str(mend))]) from None
    reader = Reader(found.parent, (found,))
    values = reader.sheet(found)
    if reader.faults:
        raise BadFileError(str(path), reader.faults)
    runner = Runner(**values)
    if mends := [*strength_mends(runner), *sheet_mends(runner), *skill_mends(runner, [])]:
        raise BadFileError(str(path), [Fault("", mend) for mend in mends])
    return runner


_bundled = cache(load_sheet)
