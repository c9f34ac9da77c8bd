"""Where scenarios are found: the bundled ones, and the user's own."""

from os.path import isfile
from pathlib import Path

from attrs import evolve

from chase.scenario.characters import load_sheet
from chase.scenario.faults import BadFileError, Fault
from chase.scenario.file_kinds import FileKind, file_kind
from chase.scenario.files import BUNDLED, BUNDLED_CHASES, is_bundled
from chase.scenario.model import Runner, Scenario
from chase.scenario.reading import keys_of, load
from chase.scenario.sheet_lookup import in_cast
from chase.scenario.toml_text import parse_toml, read_text
from chase.scenario.values import bare, suggest


def bundled() -> dict[str, Path]:
    """The bundled chases, by name."""
    return {name: BUNDLED / f"{name}.toml" for name in BUNDLED_CHASES}


def title_of(path: Path) -> str:
    """A bundled chase's title, read from its first line alone for speed."""
    try:
        return str(parse_toml(read_text(path).partition("\n")[0], "").get("title", path.stem))
    except BadFileError:
        return path.stem


def own(folder: Path) -> list[Path]:
    """The user's chases: in a folder, in its scenarios/, and beside the bundled ones."""
    folders = {folder.resolve(), folder.resolve() / "scenarios", BUNDLED}
    found = (path for each in folders for path in each.glob("*.toml"))
    return sorted(path for path in found if not is_bundled(path) and _may_be_chase(path))


def _may_be_chase(path: Path) -> bool:
    """True also for a file that cannot be read, so that its faults can be shown."""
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
    """The file for a path, or for a name in the bundled scenarios/. The .toml is optional."""
    known, stem = bundled(), name.removesuffix(".toml")
    shipped = known.get(name.strip().lower().removesuffix(".toml"), BUNDLED / f"{stem}.toml")
    for path in (Path(name), Path(f"{name}.toml"), shipped):
        if isfile(path):  # noqa: PTH113 - Path.is_file raises on an overlong name
            return path
    mend = suggest(name, known, f"give a file's path, or one of: {', '.join(known)}")
    raise BadFileError(name, [Fault("", f"no such file or bundled chase: {mend}")])


def find(name: str) -> Scenario:
    return load(locate(name))


def runners_in(name: str) -> tuple[Runner, ...]:
    """A chase's runners, each with its jump system; or the one runner of a character file."""
    path = in_cast(name) or locate(name)
    if file_kind(parse_toml(read_text(path), str(path))) is FileKind.SHEET:
        return (load_sheet(path),)
    scenario = load(path)
    return tuple(evolve(it, jumps=it.jumps or scenario.jumps) for it in scenario.runners)
