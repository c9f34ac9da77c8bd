"""How one key of a file is described: its name, its kind of value and its help."""

from collections.abc import Mapping
from typing import Any

from attrs import field, frozen

from chase.scenario.faults import shown
from chase.scenario.quantities import ValidationError
from chase.scenario.values import (
    Interpreted,
    Kind,
)


@frozen
class Nested:
    """The kind of a key that holds a table of class `shape`, or with `many` a list of them."""

    shape: type
    many: bool = False


@frozen
class Key:
    """One key of the file, and the attribute of the model that holds its value."""

    name: str
    kind: Kind | Nested
    help: str
    attribute: str = field()
    also: tuple[str, ...] = ()
    """Other names for it."""
    stored: Kind | None = None
    """How to read it in a save, where a bare number or a skill's name means just what it says."""
    title: str = ""
    """What a form calls it, where its name is not plain enough."""

    @attribute.default
    def _its_name(self) -> str:
        return self.name

    @property
    def label(self) -> str:
        """What a form calls it."""
        return self.title or self.name.replace("_", " ").capitalize()

    def put(self, read: Any, values: dict[str, Any]) -> None:
        """Add what was read for this key to `values`, which are by attribute."""
        if not isinstance(read, Interpreted):
            _merge(values, {} if read is None else {self.attribute: read})
            return
        self.put(read.value, values)
        _merge(values, read.also)
        if read.read_as:
            sentence = f"{self.name}{shown(read.written)} is read as {read.read_as}."
            _merge(values, {"interpretations": {self.attribute: sentence}})


def _merge(values: dict[str, Any], given: Mapping[str, Any]) -> None:
    for name, value in given.items():
        if isinstance(value, dict):
            _merge(values.setdefault(name, {}), value)
        elif values.setdefault(name, value) != value:
            raise ValidationError(f"{name} is given twice: keep one")
