"""Telling the three sorts of TOML file apart, since one is easily given for another."""

from collections.abc import Iterable
from enum import StrEnum

from chase.scenario.faults import Fault
from chase.scenario.values import bare


class Sort(StrEnum):
    CHASE = "a chase"
    SHEET = "a character file"
    THEME = "a theme"

    def in_place_of(self, wanted: "Sort") -> Fault:
        return Fault("", f"this is {self}, not {wanted}: {_USES[self]}")


_USES = {
    Sort.CHASE: "give it to chase play or chase plan",
    Sort.SHEET: "name it as a runner's sheet",
    Sort.THEME: "give it to chase generate --theme",
}
_TELLTALES = {
    Sort.CHASE: {"track"},
    Sort.THEME: {"opening", "stage"},
    Sort.SHEET: {"ps", "pp", "spd", "str", "dex", "sheet"},
}


def sort_of(keys: Iterable[str], expected: Sort = Sort.CHASE) -> Sort:
    """By the keys at the top of the file."""
    given = set(map(bare, keys))
    found = next((sort for sort, own in _TELLTALES.items() if given & own), expected)
    return Sort.CHASE if found is Sort.SHEET and given & {"quarry", "pursuer"} else found
