"""Where scenarios are found: the bundled ones, and the user's own."""

import tomllib
from os.path import isfile
from pathlib import Path

from chase.scenario.characters import load_sheet
from chase.scenario.faults import BadFileError, Fault
from chase.scenario.file_kinds import FileKind, file_kind
from chase.scenario.files import BUNDLED
from chase.scenario.model import Runner, Scenario
from chase.scenario.reading import keys_of, load, parse_toml, read_text
from chase.scenario.sheet_lookup import in_cast
from chase.scenario.values import bare, suggest

FIRST = "joe"


def bundled() -> dict[str, Path]:
    paths = sorted(BUNDLED.glob("*.toml"), key=lambda path: (path.stem != FIRST, path.stem))
    return {path.stem: path for path in paths}


def title_of(path: Path) -> str:
    """A bundled chase's title, which is its first line."""
    with path.open(encoding="utf-8") as file:
        return str(tomllib.loads(file.readline()).get("title", path.stem))


def own(folder: Path) -> list[Path]:
    """The TOML files in a folder and in its scenarios/ that may be chases."""
    found = [*folder.glob("*.toml"), *folder.glob("scenarios/*.toml")]
    return sorted(
        path for path in found if path.resolve().parent != BUNDLED and _may_be_chase(path)
    )


def _may_be_chase(path: Path) -> bool:
    """One that cannot be read may be, and is listed so that its faults can be seen."""
    if not path.is_file():
        return False
    try:
        table = parse_toml(read_text(path), path.name)
    except BadFileError:
        return True
    return file_kind(table) is FileKind.CHASE and any(
        bare(key) in keys_of(Scenario) for key in table
    )


def locate(name: str) -> Path:
    """A path, with or without its .toml, or else a bundled name."""
    for path in (Path(name), Path(f"{name}.toml")):
        if isfile(path):  # noqa: PTH113 - Path.is_file raises on an overlong name
            return path
    known = bundled()
    if (path_of := known.get(name.strip().lower().removesuffix(".toml"))) is not None:
        return path_of
    mend = suggest(name, known, f"give a file's path, or one of: {', '.join(known)}")
    raise BadFileError(name, [Fault("", f"no such file or bundled chase: {mend}")])


def find(name: str) -> Scenario:
    return load(locate(name))


def runners_in(name: str) -> tuple[Runner, ...]:
    """Those of a chase, or the one of a character file or of the cast."""
    path = in_cast(name) or locate(name)
    if file_kind(parse_toml(read_text(path), str(path))) is FileKind.SHEET:
        return (load_sheet(path),)
    return load(path).runners
