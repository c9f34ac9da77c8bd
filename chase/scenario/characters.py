"""Loading a character file on its own, from the bundled cast or from a path."""

from functools import cache
from pathlib import Path

from chase.scenario.faults import BadFileError, Fault
from chase.scenario.model import Runner
from chase.scenario.party_validation import power_errors
from chase.scenario.quantities import ValidationError
from chase.scenario.reading import Reader
from chase.scenario.sheet_lookup import cast_paths, sheet_path
from chase.scenario.validation import sheet_errors, skill_errors, strength_errors


def cast() -> dict[str, Runner]:
    """The bundled characters, by the name that the `sheet` key takes."""
    return {stem: _bundled(path) for stem, path in cast_paths().items()}


def find_sheet(name: str) -> Runner:
    """Load one of the cast by name, or a character file by its path."""
    return load_sheet(locate_sheet(name))


def locate_sheet(name: str) -> Path:
    """The file of one of the cast, or the character file at a path. Raises BadFileError."""
    try:
        return sheet_path(name, Path())
    except ValidationError as mend:
        raise BadFileError(name, [Fault("", str(mend))]) from None


def load_sheet(path: Path, text: str | None = None) -> Runner:
    """Load and validate a character file, or `text` as if the file held it.

    Raises BadFileError with every fault found.
    """
    try:
        found = sheet_path(str(path.absolute()), Path())
    except ValidationError as mend:
        raise BadFileError(str(path), [Fault("", str(mend))]) from None
    reader = Reader(found.parent, (found,))
    values = reader.sheet(found, text)
    if reader.faults:
        raise BadFileError(str(path), reader.faults)
    runner = Runner(**values)
    if mends := [
        *strength_errors(runner),
        *sheet_errors(runner),
        *skill_errors(runner, []),
        *power_errors(runner),
    ]:
        raise BadFileError(str(path), [Fault("", mend) for mend in mends])
    return runner


_bundled = cache(load_sheet)
