"""Character files on their own: the bundled cast, and anyone's."""

from functools import cache
from pathlib import Path

from chase.scenario.faults import BadFileError, Fault
from chase.scenario.model import Runner
from chase.scenario.quantities import ValidationError
from chase.scenario.reading import Reader
from chase.scenario.sheet_lookup import cast_paths, sheet_path
from chase.scenario.validation import sheet_errors, skill_errors, strength_errors


def cast() -> dict[str, Runner]:
    """By the name that `sheet` takes. People are on the quarry's side."""
    return {stem: _bundled(path) for stem, path in cast_paths().items()}


def find_sheet(name: str) -> Runner:
    """One of the cast, or a character file by its path."""
    try:
        return load_sheet(sheet_path(name, Path()))
    except ValidationError as mend:
        raise BadFileError(name, [Fault("", str(mend))]) from None


def load_sheet(path: Path) -> Runner:
    try:
        found = sheet_path(str(path.absolute()), Path())
    except ValidationError as mend:
        raise BadFileError(str(path), [Fault("", str(mend))]) from None
    reader = Reader(found.parent, (found,))
    values = reader.sheet(found)
    if reader.faults:
        raise BadFileError(str(path), reader.faults)
    runner = Runner(**values)
    if mends := [*strength_errors(runner), *sheet_errors(runner), *skill_errors(runner, [])]:
        raise BadFileError(str(path), [Fault("", mend) for mend in mends])
    return runner


_bundled = cache(load_sheet)
