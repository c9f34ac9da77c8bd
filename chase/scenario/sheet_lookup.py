"""Finding the character file that a runner names, and laying the runner's own keys over it."""

from os.path import expanduser, isfile
from pathlib import Path
from typing import Any

from chase.scenario import limits
from chase.scenario.files import BUNDLED
from chase.scenario.model import fold
from chase.scenario.quantities import ValidationError
from chase.scenario.values import NAME, bare, suggest


def cast_paths() -> dict[str, Path]:
    """The files of the bundled characters, by name."""
    return {path.stem: path for path in sorted((BUNDLED / "cast").glob("*.toml"))}


def in_cast(name: str) -> Path | None:
    """The file of the bundled character with this name, or None."""
    return next((path for stem, path in cast_paths().items() if bare(stem) == bare(name)), None)


def sheet_path(name: str, folder: Path | None, within: tuple[Path, ...] = ()) -> Path:
    """The file that a `sheet` key names. `within` are the character files that led here.

    The cast comes first, so that a file called hound.toml can start from the hound.
    """
    path = in_cast(name) or _beside(name, folder)
    if path in within:
        raise ValidationError("these sheets name each other in a loop: take one `sheet` out")
    if len(within) >= limits.SHEET_DEPTH:
        raise ValidationError(f"chain no more than {limits.SHEET_DEPTH} sheets")
    if path.stat().st_size > limits.SHEET_BYTES:
        raise ValidationError(f"it is over {limits.SHEET_BYTES:,} bytes: name a character file")
    return path


def _beside(name: str, folder: Path | None) -> Path:
    # These two never raise, whatever the name; and a device or a pipe is not a file.
    written = expanduser(name.replace("\\", "/"))  # noqa: PTH111
    for path in (folder / written, folder / f"{written}.toml") if folder else ():
        if isfile(path):  # noqa: PTH113
            return path.resolve()
    known = cast_paths()
    otherwise = (
        f"give the path of a TOML file from this file's folder, or one of: {', '.join(known)}"
    )
    raise ValidationError(f"no such character file: {suggest(name, known, otherwise)}")


def name_of(path: Path) -> str:
    """A runner's name made from its file's name, for a sheet that gives none."""
    words = path.stem.replace("-", " ").replace("_", " ")[: limits.NAME_LETTERS]
    return str(NAME.read(words.strip().title() or "Someone"))


def overridden(sheet: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """A sheet's values with the runner's own on top.

    Skills, `other` and powers go one by one. The runner's own powers come first, and an empty
    list of them leaves out the sheet's.
    """
    values = sheet | ({"dodge_bonus": None} if "dodge" in own else {}) | own
    notes = {
        name: note for name, note in sheet.get("interpretations", {}).items() if name not in own
    }
    if own.get("powers"):
        replaced = {fold(power.name) for power in own["powers"]}
        kept = (power for power in sheet.get("powers", ()) if fold(power.name) not in replaced)
        values["powers"] = (*own["powers"], *kept)
    values["interpretations"] = notes | own.get("interpretations", {})
    return values | {name: sheet.get(name, {}) | own.get(name, {}) for name in ("skills", "other")}
