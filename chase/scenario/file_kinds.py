"""Telling the three sorts of TOML file apart, since one is easily given for another."""

from collections.abc import Iterable
from enum import StrEnum

from chase.scenario.faults import Fault
from chase.scenario.values import bare


class FileKind(StrEnum):
    CHASE = "a chase"
    SHEET = "a character file"
    THEME = "a theme"

    def in_place_of(self, wanted: "FileKind") -> Fault:
        return Fault("", f"this is {self}, not {wanted}: {_USES[self]}")


_USES = {
    FileKind.CHASE: "give it to chase play or chase plan",
    FileKind.SHEET: "name it as a runner's sheet",
    FileKind.THEME: "give it to chase generate --theme",
}
_TELLTALES = {
    FileKind.CHASE: {"track"},
    FileKind.THEME: {"opening", "stage"},
    FileKind.SHEET: {"ps", "pp", "spd", "str", "dex", "sheet", "strength", "physicalstrength"},
}


def file_kind(keys: Iterable[str], expected: FileKind = FileKind.CHASE) -> FileKind:
    """By the keys at the top of the file."""
    given = set(map(bare, keys))
    found = next((sort for sort, own in _TELLTALES.items() if given & own), expected)
    return FileKind.CHASE if found is FileKind.SHEET and given & {"quarry", "pursuer"} else found
