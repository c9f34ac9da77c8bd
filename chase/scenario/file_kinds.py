"""Telling chases, character files and themes apart, since one is easily given for another."""

from collections.abc import Iterable
from enum import StrEnum

from chase.scenario.faults import Fault
from chase.scenario.values import bare


class FileKind(StrEnum):
    CHASE = "a chase"
    SHEET = "a character file"
    THEME = "a theme"

    def in_place_of(self, wanted: "FileKind") -> Fault:
        """The fault for a file of this kind given where another kind is `wanted`."""
        return Fault("", f"this is {self}, not {wanted}: {_USES[self]}")


_USES = {
    FileKind.CHASE: "give it to chase play or chase plan",
    FileKind.SHEET: "name it as a runner's sheet",
    FileKind.THEME: "give it to chase generate --theme",
}
_IDENTIFYING_KEYS = {
    FileKind.CHASE: {"track"},
    FileKind.THEME: {"opening", "stage"},
    FileKind.SHEET: {"ps", "pp", "spd", "str", "dex", "sheet", "strength", "physicalstrength"},
}


def file_kind(keys: Iterable[str], expected: FileKind = FileKind.CHASE) -> FileKind:
    """The kind of file that has these top-level keys, or `expected` if they do not tell."""
    given = set(map(bare, keys))
    found = next((kind for kind, own in _IDENTIFYING_KEYS.items() if given & own), expected)
    return FileKind.CHASE if found is FileKind.SHEET and given & {"quarry", "pursuer"} else found
