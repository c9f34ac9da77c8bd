"""What is wrong with a file, where, and how to mend it."""

from attrs import frozen

from chase.scenario import limits
from chase.scenario.values import printable


@frozen
class Fault:
    place: str
    mend: str

    def within(self, place: str) -> "Fault":
        return Fault(f"{place}, {self.place}" if self.place else place, self.mend)

    def __str__(self) -> str:
        return f"{self.place}: {self.mend}" if self.place else self.mend


class BadFileError(Exception):
    """The faults found in one file, as many as anyone would read."""

    def __init__(self, source: str, faults: list[Fault]) -> None:
        if len(faults) > limits.FAULTS:
            faults = [*faults[: limits.FAULTS], Fault("", "there are more: mend these first")]
        super().__init__(printable("\n".join(f"{source}: {fault}" for fault in faults)))
        self.source, self.faults = source, faults


def place_of(within: str, key: str, number: int | None = None, name: object = None) -> str:
    """Such as `track 4 "The corner", route 2`."""
    place = key if number is None else f"{key} {number}"
    if isinstance(name, str) and name.strip():
        place += f' "{" ".join(name.split())[:80]}"'
    return f"{within}, {place}" if within else place


def shown(value: object) -> str:
    """A value as it stood in the file, cut short."""
    if isinstance(value, dict | list):
        return ""
    if isinstance(value, bool):
        return f" {str(value).lower()}"
    if isinstance(value, int) and abs(value) >= 10**40:
        return ""
    text = " ".join(str(value).split())
    text = text if len(text) <= 40 else text[:39] + "…"
    return f' "{text}"' if isinstance(value, str) else f" {text}"
