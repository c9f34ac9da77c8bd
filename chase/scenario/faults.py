"""Errors in a user's file: where each is, and how to mend it."""

from pathlib import Path

from attrs import evolve, frozen

from chase.scenario import limits
from chase.scenario.quantities import quoted
from chase.scenario.values import printable


@frozen
class Fix:
    """One way to mend a fault by rewriting a single value. `chase.scenario.fixes` applies it."""

    question: str
    """What is in doubt: `climb = 65: a percentage or feet?`"""
    meaning: str
    """What this answer stands for: `the Climbing skill`."""
    address: tuple[str | int, ...]
    """The keys, as the file spells them, and list indexes that lead to the value."""
    old: object
    new: str
    file: Path | None = None
    """The character file that holds the value, or None if it is in the text that was read."""

    @property
    def line(self) -> str:
        return f"{self.address[-1]} = {quoted(self.new)}"


@frozen
class Fault:
    """One error in a file: its place, how to mend it, and any ready-made fixes to choose from."""

    place: str
    mend: str
    fixes: tuple[Fix, ...] = ()

    def within(self, place: str) -> "Fault":
        """The same fault, with the place of the table that contains it in front."""
        return evolve(self, place=f"{place}, {self.place}" if self.place else place)

    def __str__(self) -> str:
        return f"{self.place}: {self.mend}" if self.place else self.mend


class BadFileError(Exception):
    """A file cannot be used. It holds the faults found, up to `limits.FAULTS` of them."""

    def __init__(self, source: str, faults: list[Fault]) -> None:
        if len(faults) > limits.FAULTS:
            faults = [*faults[: limits.FAULTS], Fault("", "there are more: mend these first")]
        super().__init__(printable("\n".join(f"{source}: {fault}" for fault in faults)))
        self.source, self.faults = source, faults


def place_of(within: str, key: str, number: int | None = None, name: object = None) -> str:
    """A place in a file as messages name it, such as `track 4 "The corner", route 2`."""
    place = key if number is None else f"{key} {number}"
    if isinstance(name, str) and name.strip():
        place += f' "{" ".join(name.split())[:80]}"'
    return f"{within}, {place}" if within else place


def shown(value: object) -> str:
    """A value for an error message: shortened, with a space before it, or empty for a table."""
    if isinstance(value, dict | list):
        return ""
    if isinstance(value, bool):
        return f" {str(value).lower()}"
    if isinstance(value, int) and abs(value) >= 10**40:
        return ""
    text = " ".join(str(value).split())
    text = text if len(text) <= 40 else text[:39] + "…"
    return f" {quoted(text)}" if isinstance(value, str) else f" {text}"
